#pragma once

#include "core/base/error.h"

namespace lockscope::redis {

/// The steps of connecting, in order.
enum class Step { Reach, Tls, SentinelLogin, Login, Database, Role };

/// Says at which step connecting failed, so that a front end can ask for the right password.
class ConnectError : public ServerError {
public:
    ConnectError(Step step, const QString& message) : ServerError(message), m_step(step) {}
    Step step() const { return m_step; }

private:
    Step m_step;
};

} // namespace lockscope::redis
