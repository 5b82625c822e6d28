#include "tests/support/delay_proxy.h"

#include <QTcpServer>
#include <QTcpSocket>
#include <deque>
#include <future>

namespace lockscope::test {
namespace {

/// One direction of a connection. An empty packet stands for the hang-up.
class DelayLine : public QObject {
public:
    DelayLine(Scheduler& scheduler, Duration delay, QTcpSocket& from, QTcpSocket& to)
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
    Duration m_delay;
    QTcpSocket& m_to;
    std::deque<std::pair<Time, QByteArray>> m_packets;
    Timer m_timer{[this] { deliver(); }};
};

Task<> relay(Runtime& runtime, redis::Address server, Duration oneWay, std::shared_ptr<std::promise<quint16>> port) {
    QTcpServer listener;
    listener.listen(QHostAddress::LocalHost);
    QObject::connect(&listener, &QTcpServer::newConnection, [&] {
        QTcpSocket* near = listener.nextPendingConnection();
        auto* far = new QTcpSocket(&listener);
        far->connectToHost(server.host, server.port);
        new DelayLine(runtime.scheduler(), oneWay, *near, *far);
        new DelayLine(runtime.scheduler(), oneWay, *far, *near);
    });
    port->set_value(listener.serverPort());
    co_await Runtime::sleepUntil(never);
}

} // namespace

DelayProxy::DelayProxy(const redis::Address& server, Duration roundTrip) {
    const auto port = std::make_shared<std::promise<quint16>>();
    m_worker = std::make_unique<Worker>([=](Runtime& runtime) { return relay(runtime, server, roundTrip / 2, port); },
                                        [](const QString& message) { qFatal("%s", qPrintable(message)); });
    m_port = port->get_future().get();
}

} // namespace lockscope::test
