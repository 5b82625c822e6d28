#pragma once

#include "core/redis/target.h"
#include "core/runtime/command.h"
#include "core/runtime/reply.h"

namespace lockscope::redis {

/// The commands that open a connection, sent in one go, and what their replies mean.
class Login {
public:
    Login(const Target& target, const Address& address, bool toSentinel);

    std::vector<Command> commands() const;

    /// Throws ConnectError unless the replies to commands() leave the connection usable.
    void check(const std::vector<Reply>& replies) const;

private:
    bool hasCredentials() const { return !m_credentials.password.isEmpty() || !m_credentials.user.isEmpty(); }
    [[noreturn]] void refuse(const Reply& reply) const;

    QString m_server;
    bool m_toSentinel;
    /// A Sentinel with no credentials of its own is offered those of the data nodes, and may need none.
    bool m_borrowed;
    Credentials m_credentials;
    int m_database;
};

} // namespace lockscope::redis
