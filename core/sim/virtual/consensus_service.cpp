#include "core/sim/virtual/consensus_service.h"

#include "core/lock/redis_lock.h"

#include <algorithm>

namespace lockscope::sim {
namespace {

/// The state machine is the lock core's fenced queue, with the session's timeout as both lease and patience.
Command asStateChange(Command command) {
    const std::string key(command[1]);
    const lock::Scripts& scripts = lock::scripts();
    if (command.name() == "LOCK") {
        return Command::eval(scripts.acquire, 4, key, lock::fenceKey(key), lock::queueKey(key), lock::waitersKey(key),
                             command[2], command[3], 0, 1, command[3]);
    }
    if (command.name() == "KEEPALIVE") {
        return Command::eval(scripts.extend, 1, key, command[2], command[3], 0);
    }
    if (command.name() == "UNLOCK") {
        return Command::eval(scripts.releaseAndWake, 3, key, lock::queueKey(key), lock::waitersKey(key), command[2], 0,
                             lock::channelOf(key));
    }
    return command;
}

} // namespace

ConsensusService::ConsensusService(Scheduler& scheduler, VirtualServer& state, int nodes, Duration latency)
    : m_runtime(scheduler, 0),
      m_state(state),
      m_commitTime(2 * latency),
      m_outages(nodes),
      m_committer(m_runtime.spawn(commitInOrder())) {}

Future<Reply> ConsensusService::send(Command command) {
    Future<Reply> future;
    m_log.push_back({m_runtime.now() + m_commitTime, std::move(command), Promise<Reply>(future)});
    m_proposed.notifyAll();
    return future;
}

Task<> ConsensusService::commitInOrder() {
    while (true) {
        if (m_log.empty()) {
            co_await m_proposed.wait();
        }
        Proposal& proposal = m_log.front();
        co_await Runtime::sleepUntil(proposal.committedAt);
        Reply reply = Reply::ofText(Reply::Type::Error, "NOLEADER no majority, or an election is under way");
        if (available()) {
            Future<Reply> applied = m_state.send(asStateChange(std::move(proposal.command)));
            reply = co_await applied;
        }
        proposal.promise.fulfil(std::move(reply));
        m_log.pop_front();
    }
}

void ConsensusService::goDown(int node) {
    ++m_outages[node];
    if (node == m_leader) {
        elect();
    }
}

void ConsensusService::comeUp(int node) {
    const bool hadMajority = hasMajority();
    --m_outages[node];
    if (!hadMajority) {
        elect();
    }
}

bool ConsensusService::hasMajority() const {
    return std::ranges::count(m_outages, 0) > std::ssize(m_outages) / 2;
}

void ConsensusService::elect() {
    m_leader = static_cast<int>(std::ranges::find(m_outages, 0) - m_outages.begin());
    m_electedAt = m_runtime.now() + electionTime;
}

} // namespace lockscope::sim
