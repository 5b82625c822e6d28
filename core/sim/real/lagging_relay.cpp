#include "core/sim/real/lagging_relay.h"

#include "core/base/error.h"

#include <QNetworkProxy>

namespace lockscope::sim {

LaggingRelay::LaggingRelay(Scheduler& scheduler, quint16 primaryPort)
    : m_scheduler(scheduler), m_primaryPort(primaryPort) {
    m_listener.setProxy(QNetworkProxy::NoProxy);
    if (!m_listener.listen(QHostAddress::LocalHost)) {
        throw ServerError(QObject::tr("Cannot open a loopback port: %1").arg(m_listener.errorString()));
    }
    QObject::connect(&m_listener, &QTcpServer::newConnection, [this] { accept(); });
}

LaggingRelay::~LaggingRelay() {
    hangUp();
}

void LaggingRelay::accept() {
    hangUp();
    m_replica.reset(m_listener.nextPendingConnection());
    m_replica->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    m_primary = std::make_unique<QTcpSocket>();
    m_primary->setProxy(QNetworkProxy::NoProxy);
    m_primary->connectToHost(QHostAddress::LocalHost, m_primaryPort);
    QObject::connect(m_replica.get(), &QIODevice::readyRead, [this] { m_primary->write(m_replica->readAll()); });
    QObject::connect(m_primary.get(), &QIODevice::readyRead, [this] { holdBack(); });
    QObject::connect(m_primary.get(), &QAbstractSocket::errorOccurred, [this] { hangUp(); });
}

void LaggingRelay::hangUp() {
    m_due.stop();
    m_heldBack.clear();
    for (QTcpSocket* socket : {m_replica.get(), m_primary.get()}) {
        if (socket != nullptr) {
            socket->disconnect();
            socket->abort();
        }
    }
}

void LaggingRelay::holdBack() {
    m_heldBack.emplace_back(m_scheduler.now() + m_lag, m_primary->readAll());
    forwardDue();
}

void LaggingRelay::forwardDue() {
    for (; !m_heldBack.empty() && m_heldBack.front().first <= m_scheduler.now(); m_heldBack.pop_front()) {
        m_replica->write(m_heldBack.front().second);
    }
    m_due.startAt(m_scheduler, m_heldBack.empty() ? never : m_heldBack.front().first);
}

} // namespace lockscope::sim
