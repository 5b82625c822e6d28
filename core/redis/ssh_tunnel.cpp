#include "core/redis/ssh_tunnel.h"

#include "core/base/text.h"
#include "core/redis/connect_error.h"

#include <QFile>
#include <sys/socket.h>
#include <unistd.h>

namespace lockscope::redis {
namespace {

/// Long enough to answer a prompt for a passphrase or a second factor.
constexpr Duration longestLogin = 60s;

} // namespace

SshTunnel::SshTunnel(QString destination, Duration timeout)
    : m_destination(std::move(destination)), m_timeout(timeout) {
    QObject::connect(&m_master, &QProcess::readyReadStandardError,
                     [this] { m_complaint = (m_complaint + m_master.readAllStandardError()).right(2000); });
    m_master.setStandardOutputFile(QProcess::nullDevice());
}

QStringList SshTunnel::arguments(const QStringList& options) const {
    // Only the URL form takes a port.
    const bool hasPort = m_destination.contains(':') && !m_destination.startsWith("ssh://");
    return QStringList{"-S", QString(controlSocket()).replace('%', "%%"), "-a", "-x"} + options +
           QStringList{"--", hasPort ? "ssh://" + m_destination : m_destination};
}

Task<> SshTunnel::open(Runtime& runtime) {
    if (m_master.state() == QProcess::NotRunning) {
        QFile::remove(controlSocket());
        m_complaint.clear();
        const QString seconds = QString::number(std::chrono::ceil<std::chrono::seconds>(m_timeout).count());
        m_master.start("ssh", arguments({"-N", "-oControlMaster=yes", "-oControlPersist=no",
                                         "-oStrictHostKeyChecking=yes", "-oClearAllForwardings=yes",
                                         "-oConnectTimeout=" + seconds, "-oServerAliveInterval=" + seconds}));
    }
    // ssh creates the control socket once it has logged in, and has no other way to say so.
    const Time deadline = runtime.now() + longestLogin;
    while (m_master.state() != QProcess::NotRunning && !QFile::exists(controlSocket()) && runtime.now() < deadline) {
        co_await runtime.sleep(10ms);
    }
    if (m_master.state() == QProcess::Running && QFile::exists(controlSocket())) {
        co_return;
    }
    m_master.end();
    if (m_master.error() == QProcess::FailedToStart) {
        throw ConnectError(Step::Reach, QObject::tr("Cannot start ssh. Install the package openssh-client."));
    }
    QString cause = displayText(m_complaint.simplified().right(400).toStdString());
    if (cause.contains("Host key verification failed")) {
        cause += ' ' + QObject::tr("Connect once with ssh in a terminal to check the host's key.");
    }
    throw ConnectError(Step::Reach,
                       QObject::tr("SSH to %1 failed: %2")
                           .arg(m_destination, cause.isEmpty() ? QObject::tr("no login within a minute") : cause));
}

int SshTunnel::openStream(const Address& address, QObject& owner) const {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw ConnectError(Step::Reach, qt_error_string(errno));
    }
    auto* stream = new ChildProcess(&owner, ends[1]);
    // Without the master, ssh would otherwise log in by itself.
    stream->start("ssh", arguments({"-oControlMaster=no", "-oProxyCommand=false", "-W", address.toString()}));
    close(ends[1]);
    return ends[0];
}

} // namespace lockscope::redis
