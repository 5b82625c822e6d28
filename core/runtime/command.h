#pragma once

#include "core/runtime/script.h"

#include <QVarLengthArray>
#include <array>
#include <charconv>
#include <concepts>
#include <string_view>

namespace lockscope {

/// A Redis command as binary-safe words: Command("SET", key, token, "NX", "PX", 1000). Names are in capitals.
class Command {
public:
    Command() = default;

    template <class... Words>
    explicit Command(std::string_view name, const Words&... words) {
        m_bytes.reserve(name.size() + (size_t(0) + ... + roomFor(words)));
        add(name);
        (add(words), ...);
    }

    /// EVALSHA of `script`, whose first `keyCount` words are keys. The link supplies the source when it is needed.
    template <class... Words>
    static Command eval(const Script& script, int keyCount, const Words&... words) {
        Command command("EVALSHA", script.sha(), keyCount, words...);
        command.m_script = &script;
        return command;
    }

    Command& add(std::string_view word) {
        m_bytes += word;
        m_ends.push_back(static_cast<std::uint32_t>(m_bytes.size()));
        return *this;
    }

    Command& add(std::integral auto number) {
        std::array<char, 24> digits;
        return add(std::string_view(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr));
    }

    size_t size() const { return m_ends.size(); }
    std::string_view name() const { return (*this)[0]; }
    const Script* script() const { return m_script; }

    std::string_view operator[](size_t index) const {
        const auto at = static_cast<qsizetype>(index);
        return {m_bytes.data() + (at == 0 ? 0 : m_ends[at - 1]), m_bytes.data() + m_ends[at]};
    }

private:
    /// It is assigned by copying, since Qt 6.4 leaks a long QVarLengthArray when another is moved over it.
    struct Ends : QVarLengthArray<std::uint32_t, 8> {
        Ends() = default;
        Ends(const Ends&) = default;
        Ends(Ends&&) = default;
        Ends& operator=(const Ends&) = default;
    };

    static size_t roomFor(std::string_view word) { return word.size(); }
    static size_t roomFor(std::integral auto /*number*/) { return 8; }

    std::string m_bytes;
    Ends m_ends;
    const Script* m_script = nullptr;
};

} // namespace lockscope
