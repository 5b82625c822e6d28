#pragma once

#include "core/redis/node.h"

namespace lockscope::monitor {

/// The names of the keys that change under some prefixes on one server, by client tracking. One connection tracks and
/// listens: with two, the server's idle timeout would end the feed without a word.
class Feed {
public:
    struct Listener {
        std::function<void(std::string_view key)> onChange;
        std::function<void()> onFlush;
        std::function<void()> onLost;
    };

    Feed(std::shared_ptr<redis::Node> node, std::vector<std::string> prefixes, const Listener& listener);

    /// Returns the reply that kept it from opening, if one did.
    Task<std::optional<Reply>> open();

    bool isOpen() const { return m_connection->isOpen(); }
    const std::vector<std::string>& prefixes() const { return m_prefixes; }
    bool covers(std::string_view key) const;

    /// The answer comes behind every message that the server has queued, so its delay is the feed's lag.
    Future<Reply> ping() { return m_connection->send(Command("PING")); }

private:
    std::shared_ptr<redis::Node> m_node;
    std::vector<std::string> m_prefixes;
    const Listener& m_listener;
    std::unique_ptr<redis::Connection> m_connection;
};

} // namespace lockscope::monitor
