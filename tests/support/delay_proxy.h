#pragma once

#include "core/redis/target.h"
#include "core/runtime/worker.h"

namespace lockscope::test {

/// Puts a loopback server far away. It runs on a thread of its own.
class DelayProxy {
public:
    DelayProxy(const redis::Address& server, Duration roundTrip);

    redis::Target target() const { return {.addresses = {{"127.0.0.1", m_port}}}; }
    QString url() const { return target().url(); }

private:
    quint16 m_port = 0;
    std::unique_ptr<Worker> m_worker;
};

} // namespace lockscope::test
