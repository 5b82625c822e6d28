#pragma once

#include "core/redis/target.h"
#include "core/runtime/scheduler.h"

#include <QTcpServer>

namespace lockscope::redis {

/// Passes connections from a loopback port of its own to a server, and holds back their bytes as distance would.
/// What it still holds when it is destroyed is lost.
class Relay {
public:
    /// Throws ServerError.
    Relay(Scheduler& scheduler, const Address& server);

    quint16 port() const { return m_listener.serverPort(); }

    Duration delayToServer{};
    Duration delayFromServer{};

private:
    QTcpServer m_listener;
};

} // namespace lockscope::redis
