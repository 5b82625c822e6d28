#include "tests/support/client.h"

namespace lockscope::test {
namespace {

Task<std::vector<Reply>> exchangeAll(redis::Deployment& deployment, std::vector<Command> commands) {
    if (deployment.primaries().empty()) {
        co_await deployment.open();
    }
    std::vector<Future<Reply>> futures;
    futures.reserve(commands.size());
    for (Command& command : commands) {
        futures.push_back(deployment.send(std::move(command)));
    }
    std::vector<Reply> replies;
    replies.reserve(futures.size());
    for (Future<Reply>& future : futures) {
        replies.push_back(co_await future);
    }
    co_return replies;
}

} // namespace

Client::Client(const redis::Target& target) : m_deployment(m_scheduler.runtime(), target) {}

Reply Client::call(Command command) {
    return pipeline({std::move(command)}).front();
}

std::vector<Reply> Client::pipeline(std::vector<Command> commands) {
    return m_scheduler.run(exchangeAll(m_deployment, std::move(commands)));
}

Redis::Redis(QStringList config)
    : ServerProcess({.access = redis::ServerOptions::Access::OpenTcp, .config = std::move(config)}), Client(target()) {}

} // namespace lockscope::test
