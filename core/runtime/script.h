#pragma once

#include <QString>
#include <string>

namespace lockscope {

/// A Lua script. Commands point at it, so keep it in a static.
class Script {
public:
    /// Script("lock/release") reads resources/scripts/lock/release.lua.
    explicit Script(const QString& name);
    Script(std::string name, std::string source);

    const std::string& name() const { return m_name; }
    const std::string& source() const { return m_source; }
    const std::string& sha() const { return m_sha; }

private:
    std::string m_name;
    std::string m_source;
    std::string m_sha;
};

} // namespace lockscope
