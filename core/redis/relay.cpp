#include "core/redis/relay.h"

#include "core/base/error.h"

#include <QNetworkProxy>
#include <QTcpSocket>
#include <deque>

namespace lockscope::redis {
namespace {

/// One direction of a connection. An empty packet stands for the hang-up.
class DelayLine final : public QObject {
public:
    DelayLine(Scheduler& scheduler, const Duration& delay, QTcpSocket& from, QTcpSocket& to)
        : QObject(&from), m_scheduler(scheduler), m_delay(delay), m_to(to) {
        connect(&from, &QIODevice::readyRead, this, [this, &from] { take(from.readAll()); });
        connect(&from, &QAbstractSocket::errorOccurred, this, [this] { take({}); });
    }

private:
    void take(const QByteArray& packet) {
        m_packets.emplace_back(m_scheduler.now() + m_delay, packet);
        m_timer.startAt(m_scheduler, m_packets.front().first);
    }

    void deliver() {
        const QByteArray packet = m_packets.front().second;
        m_packets.pop_front();
        m_timer.startAt(m_scheduler, m_packets.empty() ? never : m_packets.front().first);
        if (packet.isEmpty()) {
            m_to.disconnectFromHost();
        } else if (m_to.state() != QAbstractSocket::UnconnectedState) {
            m_to.setSocketOption(QAbstractSocket::LowDelayOption, 1);
            m_to.write(packet);
        }
    }

    Scheduler& m_scheduler;
    const Duration& m_delay;
    QTcpSocket& m_to;
    std::deque<std::pair<Time, QByteArray>> m_packets;
    Timer m_timer{[this] { deliver(); }};
};

} // namespace

Relay::Relay(Scheduler& scheduler, const Address& server) {
    m_listener.setProxy(QNetworkProxy::NoProxy);
    if (!m_listener.listen(QHostAddress::LocalHost)) {
        throw ServerError(QObject::tr("Cannot open a loopback port: %1").arg(m_listener.errorString()));
    }
    QObject::connect(&m_listener, &QTcpServer::newConnection, [this, &scheduler, server] {
        QTcpSocket* near = m_listener.nextPendingConnection();
        auto* far = new QTcpSocket(&m_listener);
        far->setProxy(QNetworkProxy::NoProxy);
        new DelayLine(scheduler, delayToServer, *near, *far);
        new DelayLine(scheduler, delayFromServer, *far, *near);
        far->connectToHost(server.host, server.port);
    });
}

} // namespace lockscope::redis
