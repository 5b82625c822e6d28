#include "core/redis/server_process.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/redis/private_folder.h"

#include <QDeadlineTimer>
#include <QFile>
#include <QRandomGenerator>
#include <QStandardPaths>
#include <QTcpServer>
#include <QUuid>

namespace lockscope::redis {
namespace {

QString findServerProgram() {
    const QString chosen = qEnvironmentVariable("LOCKSCOPE_REDIS_SERVER");
    const QStringList names =
        chosen.isEmpty() ? QStringList{"redis-server", "valkey-server", "redis-check-rdb"} : QStringList{chosen};
    for (const QString& name : names) {
        if (QString path = QStandardPaths::findExecutable(name); !path.isEmpty()) {
            return path;
        }
    }
    throw ServerError(chosen.isEmpty()
                          ? QObject::tr("This needs a Redis server program, and none was found. Install the package "
                                        "redis-tools (it starts no service) or redis-server.")
                          : QObject::tr("LOCKSCOPE_REDIS_SERVER names %1, which is not a program.").arg(chosen));
}

QString quotedForConfig(QString text) {
    return '"' + text.replace('\\', "\\\\").replace('"', "\\\"") + '"';
}

std::string serverConfig(const ServerOptions& options, const Target& target, const QString& folder) {
    const Address& address = target.addresses.front();
    QStringList lines{"dir " + quotedForConfig(folder), "bind 127.0.0.1"};
    if (!options.sentinel) {
        lines << "save \"\"";
    }
    if (address.socketPath.isEmpty()) {
        lines << "port %port";
    } else {
        lines << "port 0" << "unixsocket " + quotedForConfig(address.socketPath) << "unixsocketperm 700";
    }
    if (!target.login.password.isEmpty()) {
        lines << "requirepass " + target.login.password;
    }
    lines << options.config << "";
    return lines.join('\n').replace("%port", QString::number(address.port)).toStdString();
}

/// The log lines that mean "listening", from Redis 5 to 8, Valkey and Sentinel.
bool saysReady(const QByteArray& log) {
    return log.contains("eady to accept connections") || log.contains("Sentinel ID is");
}

} // namespace

ServerProcess::ServerProcess(ServerOptions options)
    : m_options(std::move(options)), m_folder(std::make_unique<PrivateFolder>()) {
    // One binary is the server or a checker, depending on the name it is started by.
    QFile::link(findServerProgram(), m_folder->filePath("redis-server"));
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    // From 7.2 on, Redis does not start if the environment names a locale that is not installed.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("LC_ALL", "C");
    m_process.setProcessEnvironment(environment);
    if (m_options.access == ServerOptions::Access::Tcp) {
        m_target.login.password = QUuid::createUuid().toString(QUuid::Id128);
    }
    // Someone else may take a free port before the server does.
    for (int triesLeft = 5;; --triesLeft) {
        m_target.addresses = {m_options.access == ServerOptions::Access::Socket
                                  ? Address{.socketPath = m_folder->filePath("redis.sock")}
                                  : Address{.host = "127.0.0.1", .port = freePort()}};
        writeFileAtomically(m_folder->filePath("redis.conf"), serverConfig(m_options, m_target, folder()));
        try {
            start();
            return;
        } catch (const ServerError& failure) {
            if (triesLeft == 0 || !failure.message().contains("already in use")) {
                throw;
            }
        }
    }
}

ServerProcess::~ServerProcess() = default;

QString ServerProcess::folder() const {
    return m_folder->path();
}

void ServerProcess::kill() {
    m_process.end();
}

void ServerProcess::start() {
    QStringList arguments{m_folder->filePath("redis.conf")};
    if (m_options.sentinel) {
        arguments << "--sentinel";
    }
    m_process.start(m_folder->filePath("redis-server"), arguments);
    QByteArray log;
    const QDeadlineTimer deadline(60s);
    while (!saysReady(log) && m_process.waitForReadyRead(static_cast<int>(deadline.remainingTime()))) {
        log += m_process.readAll();
    }
    if (!saysReady(log)) {
        const QString cause = log.isEmpty() ? m_process.errorString() : QString::fromUtf8(log.right(500).trimmed());
        kill();
        throw ServerError(QObject::tr("The Redis server did not start: %1").arg(cause));
    }
}

quint16 freePort() {
    // Below the range that outgoing connections use, and with room for a cluster's bus port 10,000 higher.
    constexpr int lowest = 10'000;
    QTcpServer listener;
    for (int attempt = 0; attempt < 1000 && !listener.isListening(); ++attempt) {
        listener.listen(QHostAddress::LocalHost, lowest + QRandomGenerator::global()->bounded(10'000));
    }
    if (!listener.isListening()) {
        throw ServerError(QObject::tr("Cannot open a loopback port: %1").arg(listener.errorString()));
    }
    return listener.serverPort();
}

} // namespace lockscope::redis
