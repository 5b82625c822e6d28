#pragma once

#include "core/redis/target.h"
#include "core/runtime/runtime.h"

#include <memory>

class QTcpSocket;

namespace lockscope::redis {

class SshTunnel;

/// Opens byte streams to a target's nodes, by TCP, Unix socket or SSH, with TLS on top. Copies share one SSH login.
class Dialer {
public:
    Dialer(Runtime& runtime, Target target);

    Runtime& runtime() const { return *m_runtime; }
    const Target& target() const { return m_shared->target; }

    void adoptMarks(const Target& other) const { m_shared->target.adoptMarks(other); }

    /// Throws ConnectError.
    Task<std::unique_ptr<QTcpSocket>> dial(Address address) const;

    /// Over every connection made by this dialer and its copies.
    std::uint64_t& commandsSent() const { return m_shared->commandsSent; }

private:
    struct Shared {
        Target target;
        std::shared_ptr<SshTunnel> tunnel;
        std::uint64_t commandsSent = 0;
    };

    Task<std::unique_ptr<QTcpSocket>> reach(Address address) const;

    Runtime* m_runtime;
    std::shared_ptr<Shared> m_shared;
};

} // namespace lockscope::redis
