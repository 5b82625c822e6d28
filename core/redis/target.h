#pragma once

#include "core/base/duration.h"

#include <QMap>
#include <QString>
#include <vector>

namespace lockscope::redis {

struct Address {
    QString host;
    quint16 port = 6379;
    QString socketPath; ///< A Unix socket, in place of host and port.

    /// "host:port", "[::1]:7000" or the socket's path.
    QString toString() const;
    bool operator==(const Address&) const = default;
};

struct Credentials {
    QString user;
    QString password;
    bool operator==(const Credentials&) const = default;
};

struct Tls {
    bool enabled = false;
    QString caFile;
    QString certFile;
    QString keyFile;
    QString serverName;
    bool operator==(const Tls&) const = default;
};

/// Everything needed to reach a Redis set-up, and what may be done there.
struct Target {
    std::vector<Address> addresses; ///< The server, any nodes of a cluster, or the Sentinels.
    QString sentinelMaster;
    int database = 0;
    Credentials login;
    Credentials sentinelLogin;
    Tls tls;
    QString ssh;                      ///< "[user@]host[:port]" or a Host of the user's SSH config.
    QMap<QString, QString> remapped;  ///< From the "host:port" that a node announces to one that can be reached.
    std::vector<Target> redlockPeers; ///< The other masters of a Redlock group.

    QString name; ///< Of the saved connection, if any.
    bool readOnly = false;
    bool production = false;
    Duration timeout = 5s; ///< To connect, and for the server to stay silent while a reply is due.

    /// The URL, without any password.
    QString url() const;
    /// The name, or else the URL.
    QString label() const { return name.isEmpty() ? url() : name; }

    bool operator==(const Target&) const = default;
};

/// Reads redis://, rediss://, unix://, redis+sentinel://, rediss+sentinel:// and host[:port].
/// Throws InputError, whose message never repeats a password.
Target parseTarget(const QString& text);
Address parseAddress(const QString& text);

} // namespace lockscope::redis
