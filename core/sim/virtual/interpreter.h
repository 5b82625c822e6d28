#pragma once

#include "core/runtime/command.h"
#include "core/sim/virtual/keyspace.h"

#include <memory>

struct lua_State;

namespace lockscope::sim {

/// Runs a command on a keyspace, and a script through Lua 5.1 as Redis would. It is for Lockscope's own scripts, and is
/// no sandbox.
class Interpreter {
public:
    Interpreter();

    Reply execute(Keyspace& keyspace, const Command& command);

    /// How long the last command claimed to have computed for: see busy.lua.
    Duration spent() const { return m_spent; }

private:
    /// A table that each script gets as a global. Refilling it is much cheaper than making a new one.
    struct Arguments {
        int reference = 0;
        int size = 0;
    };

    Reply runScript(const Script& script, const Command& command);
    void pushCompiled(const Script& script);
    Arguments newArguments(const char* name);
    void fill(Arguments& table, const Command& command, size_t from, size_t to);

    template <bool Raises>
    static int call(lua_State* lua);
    static int spend(lua_State* lua);
    bool pushCallResult();

    std::unique_ptr<lua_State, void (*)(lua_State*)> m_lua;
    std::vector<std::pair<const Script*, int>> m_compiled;
    Arguments m_keys;
    Arguments m_values;
    Keyspace* m_keyspace = nullptr;
    Duration m_spent{};
};

} // namespace lockscope::sim
