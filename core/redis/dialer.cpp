#include "core/redis/dialer.h"

#include "core/redis/await_signal.h"
#include "core/redis/connect_error.h"
#include "core/redis/ssh_tunnel.h"
#include "core/redis/tls.h"

#include <QFile>
#include <QNetworkProxy>
#include <QSslSocket>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace lockscope::redis {
namespace {

/// Past this, unread replies wait in the kernel and the server rather than here.
constexpr qint64 readBufferBytes = qint64(1) << 20;

ConnectError unreachable(const Address& address, const QString& cause) {
    return {Step::Reach, QObject::tr("Cannot reach %1: %2.").arg(address.toString(), cause)};
}

/// A descriptor rather than a QLocalSocket, so that one class of socket carries TCP, Unix sockets and SSH streams.
int connectUnixSocket(const Address& address) {
    sockaddr_un name{.sun_family = AF_UNIX};
    const QByteArray path = QFile::encodeName(address.socketPath);
    if (static_cast<size_t>(path.size()) >= sizeof name.sun_path) {
        throw unreachable(address, qt_error_string(ENAMETOOLONG));
    }
    qstrcpy(name.sun_path, path.constData());
    const int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (connect(descriptor, reinterpret_cast<const sockaddr*>(&name), sizeof name) != 0) {
        const QString cause = qt_error_string(errno);
        close(descriptor);
        throw unreachable(address, cause);
    }
    return descriptor;
}

Task<bool> shakeHands(QSslSocket& socket, Time deadline) {
    socket.startClientEncryption();
    const std::function<bool()> settled = [&socket] {
        return socket.isEncrypted() || socket.state() != QAbstractSocket::ConnectedState;
    };
    co_await awaitCondition(settled, deadline, &socket, &QSslSocket::encrypted, &QSslSocket::stateChanged);
    co_return socket.isEncrypted();
}

ConnectError handshakeFailure(const Address& address, const QSslSocket& socket) {
    const auto errors = socket.sslHandshakeErrors();
    if (!errors.isEmpty()) {
        return {Step::Tls, QObject::tr("The certificate of %1 is not trusted for the name %2: %3.")
                               .arg(address.toString(), socket.peerVerifyName(), errors.first().errorString())};
    }
    const bool silent = socket.state() == QAbstractSocket::ConnectedState;
    return {Step::Tls, QObject::tr("The TLS handshake with %1 failed: %2. If it does not use TLS, use redis://.")
                           .arg(address.toString(), silent ? QObject::tr("no answer") : socket.errorString())};
}

} // namespace

Dialer::Dialer(Runtime& runtime, Target target)
    : m_runtime(&runtime), m_shared(std::make_shared<Shared>(Shared{.target = std::move(target)})) {}

Task<std::unique_ptr<QTcpSocket>> Dialer::dial(Address address) const {
    const Tls& tls = target().tls;
    if (!tls.enabled) {
        co_return co_await reach(address);
    }
    const QSslConfiguration configuration = tlsConfiguration(tls);
    // Cluster nodes announce IP addresses, while their certificates often hold only the name that the user gave.
    QStringList names{address.host, target().addresses.front().host};
    if (!tls.serverName.isEmpty()) {
        names = {tls.serverName};
    }
    names.removeDuplicates();
    while (true) {
        auto socket = co_await reach(address);
        auto& secured = static_cast<QSslSocket&>(*socket);
        secured.setSslConfiguration(configuration);
        secured.setPeerVerifyName(names.takeFirst());
        const bool encrypted = co_await shakeHands(secured, m_runtime->now() + target().timeout);
        if (encrypted) {
            co_return socket;
        }
        if (names.isEmpty() || secured.sslHandshakeErrors().value(0).error() != QSslError::HostNameMismatch) {
            throw handshakeFailure(address, secured);
        }
    }
}

Task<std::unique_ptr<QTcpSocket>> Dialer::reach(Address address) const {
    if (target().remapped.contains(address.toString())) {
        try {
            address = parseAddress(target().remapped[address.toString()]);
        } catch (const InputError& error) {
            throw unreachable(address, error.message());
        }
    }
    // A QSslSocket only where needed: the first one loads OpenSSL.
    std::unique_ptr<QTcpSocket> socket(target().tls.enabled ? new QSslSocket : new QTcpSocket);
    socket->setProxy(QNetworkProxy::NoProxy);
    if (!target().ssh.isEmpty()) {
        if (!m_shared->tunnel) {
            m_shared->tunnel = std::make_shared<SshTunnel>(target().ssh, target().timeout);
        }
        co_await m_shared->tunnel->open(*m_runtime);
        if (address.socketPath.isEmpty()) {
            socket->setSocketDescriptor(m_shared->tunnel->openStream(address, *socket));
        } else {
            const Address nearEnd = co_await m_shared->tunnel->forwardSocket(*m_runtime, address);
            socket->setSocketDescriptor(connectUnixSocket(nearEnd));
        }
    } else if (!address.socketPath.isEmpty()) {
        socket->setSocketDescriptor(connectUnixSocket(address));
    } else {
        socket->connectToHost(address.host, address.port);
        const std::function<bool()> settled = [&socket] {
            return socket->state() == QAbstractSocket::ConnectedState ||
                   socket->state() == QAbstractSocket::UnconnectedState;
        };
        const bool inTime = co_await awaitCondition(settled, m_runtime->now() + target().timeout, socket.get(),
                                                    &QTcpSocket::stateChanged);
        if (!inTime) {
            throw unreachable(address, QObject::tr("no answer within %1").arg(describeDuration(target().timeout)));
        }
        socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        socket->setSocketOption(QAbstractSocket::KeepAliveOption, 1);
    }
    if (socket->state() != QAbstractSocket::ConnectedState) {
        throw unreachable(address, socket->errorString());
    }
    socket->setReadBufferSize(readBufferBytes);
    co_return socket;
}

} // namespace lockscope::redis
