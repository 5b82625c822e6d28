#pragma once

#include "core/redis/target.h"

#include <QJsonObject>

namespace lockscope::saved {

struct Connection {
    redis::Target target;       ///< Its name identifies the connection. Its passwords are never written to the file.
    QString colour;             ///< "#rrggbb", or empty.
    bool needsPassword = false; ///< The password is in the keychain, or else must be asked for.
    QJsonObject monitor;        ///< The monitor's own settings for this connection.

    bool operator==(const Connection&) const = default;
};

/// The file that the window and the command line share. Each call reads it anew, and a change is atomic and safe with
/// two Lockscopes running. A file that cannot be understood throws InputError and is left as it is.
std::vector<Connection> loadConnections();
/// Adds the connection, or replaces the one of its name or of `previousName`.
void saveConnection(const Connection& connection, const QString& previousName = {});
void removeConnection(const QString& name);

/// A saved connection's name, or else an address, which inherits the marks of any saved connection to that server.
/// Throws InputError, also for a bare word that is nearly a saved name.
Connection resolveConnection(const QString& nameOrAddress);

} // namespace lockscope::saved
