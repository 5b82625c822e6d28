#pragma once

#include "core/redis/target.h"

#include <QSslConfiguration>

namespace lockscope::redis {

/// Verifies the server against the given CA alone, or else the system's. Throws ConnectError for an unusable file.
QSslConfiguration tlsConfiguration(const Tls& tls);

} // namespace lockscope::redis
