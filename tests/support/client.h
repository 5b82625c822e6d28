#pragma once

#include "core/redis/deployment.h"
#include "core/redis/server_process.h"
#include "core/runtime/real_scheduler.h"

namespace lockscope::test {

/// A test's own way in to a server or cluster. Its calls block, running the event loop meanwhile.
class Client {
public:
    explicit Client(const redis::Target& target);

    template <class... Words>
    Reply operator()(std::string_view name, const Words&... words) {
        return call(Command(name, words...));
    }
    Reply call(Command command);
    std::vector<Reply> pipeline(std::vector<Command> commands);

private:
    RealScheduler m_scheduler;
    redis::Deployment m_deployment;
};

/// A real server on a free loopback port: `Redis redis; redis("SET", "lock:a", "x");`.
class Redis : public redis::ServerProcess, public Client {
public:
    /// Takes lines of redis.conf.
    explicit Redis(QStringList config = {});

    QString url() const { return target().url(); }
};

} // namespace lockscope::test
