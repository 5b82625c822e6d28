#pragma once

#include "core/runtime/scheduler.h"

#include <QTcpServer>
#include <QTcpSocket>
#include <deque>
#include <memory>

namespace lockscope::sim {

/// Stands between a primary and its replica on loopback, and holds back what the primary sends. Replication over
/// loopback is otherwise too quick for a failover to lose anything.
class LaggingRelay {
public:
    /// Throws ServerError.
    LaggingRelay(Scheduler& scheduler, quint16 primaryPort);
    Q_DISABLE_COPY_MOVE(LaggingRelay)
    ~LaggingRelay();

    quint16 port() const { return m_listener.serverPort(); }
    void setLag(Duration lag) { m_lag = lag; }

private:
    void accept();
    void hangUp();
    void holdBack();
    void forwardDue();

    Scheduler& m_scheduler;
    quint16 m_primaryPort;
    Duration m_lag{};
    QTcpServer m_listener;
    std::unique_ptr<QTcpSocket> m_replica;
    std::unique_ptr<QTcpSocket> m_primary;
    std::deque<std::pair<Time, QByteArray>> m_heldBack;
    Timer m_due{[this] { forwardDue(); }};
};

} // namespace lockscope::sim
