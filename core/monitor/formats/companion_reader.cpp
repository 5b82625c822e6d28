#include "core/monitor/formats/companion_reader.h"

#include "core/monitor/formats/subscribers.h"

#include <algorithm>
#include <ranges>

namespace lockscope::monitor {
namespace {

/// Few Redisson locks are fair or fenced, so one EXISTS usually saves a batch two commands a lock.
Task<> ruleOutRareKeys(redis::Deployment& deployment, std::vector<Companions>& batch) {
    constexpr size_t fewestWorthARoundTrip = 16;
    // A cluster or a proxy refuses a command whose keys lie apart.
    if (batch.size() < fewestWorthARoundTrip || deployment.kind() == redis::Deployment::Kind::Cluster ||
        deployment.primaries().empty() || !deployment.primaries().front()->answersEverything) {
        co_return;
    }
    Command exists("EXISTS");
    for (const Companions& companions : batch) {
        companions.addRareKeys(exists);
    }
    if (exists.size() < fewestWorthARoundTrip) {
        co_return;
    }
    const Reply found = co_await deployment.send(std::move(exists));
    if (found == Reply::ofInteger(0)) {
        std::ranges::for_each(batch, &Companions::skipRareKeys);
    }
}

} // namespace

Task<> untilAnswered(std::vector<Future<Reply>>& replies) {
    // Replies come in order, so waiting for the last one first wakes this task once.
    for (Future<Reply>& reply : std::views::reverse(replies)) {
        if (!reply.ready()) {
            co_await reply.readyBy(never);
        }
    }
}

Task<> readCompanions(redis::Deployment& deployment, std::vector<Companions>& batch) {
    co_await ruleOutRareKeys(deployment, batch);
    std::vector<Future<Reply>> futures;
    do {
        futures.clear();
        std::vector<size_t> counts;
        counts.reserve(batch.size());
        for (const Companions& companions : batch) {
            std::vector<Command> commands = companions.commands();
            counts.push_back(commands.size());
            for (Command& command : commands) {
                futures.push_back(deployment.send(std::move(command)));
            }
        }
        co_await untilAnswered(futures);
        auto next = futures.begin();
        for (size_t index = 0; index < counts.size(); ++index) {
            std::vector<Reply> replies(counts[index]);
            std::ranges::generate(replies, [&next] { return std::move((next++)->value()); });
            if (!replies.empty()) {
                batch[index].absorb(replies);
            }
        }
    } while (!futures.empty());
}

Task<> countWaiters(redis::Deployment& deployment, std::vector<Companions>& batch, Task<bool> mayAsk) {
    std::vector<std::string> channels;
    std::vector<size_t> starts{0};
    for (const Companions& companions : batch) {
        std::ranges::move(companions.channels(), std::back_inserter(channels));
        starts.push_back(channels.size());
    }
    if (channels.empty()) {
        co_return;
    }
    if (!co_await mayAsk) {
        co_return;
    }
    const auto counts = co_await countSubscribers(deployment, std::move(channels));
    for (size_t index = 0; counts && index < batch.size(); ++index) {
        if (starts[index + 1] > starts[index]) {
            batch[index].absorbSubscribers(
                std::span(*counts).subspan(starts[index], starts[index + 1] - starts[index]));
        }
    }
}

} // namespace lockscope::monitor
