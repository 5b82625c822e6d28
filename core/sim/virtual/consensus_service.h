#pragma once

#include "core/runtime/runtime.h"
#include "core/sim/virtual/virtual_server.h"

namespace lockscope::sim {

/// A model of a ZooKeeper or etcd lock service, not an implementation of their protocols. It takes LOCK, KEEPALIVE and
/// UNLOCK. Each is committed on a majority, which costs a round trip between the nodes and means that no grant is ever
/// forgotten. Waiters are served in order and lose their place with their session, and each grant has a rising
/// revision. Nothing is committed without a majority or during an election.
class ConsensusService final : public Link {
public:
    static constexpr Duration electionTime = 200ms;

    /// `state` holds what has been committed.
    ConsensusService(Scheduler& scheduler, VirtualServer& state, int nodes, Duration latency);

    Future<Reply> send(Command command) override;

    void goDown(int node);
    void comeUp(int node);
    bool up(int node) const { return m_outages[node] == 0; }

private:
    struct Proposal {
        Time committedAt;
        Command command;
        Promise<Reply> promise;
    };

    bool hasMajority() const;
    bool available() const { return hasMajority() && m_runtime.now() >= m_electedAt; }
    void elect();
    Task<> commitInOrder();

    Runtime m_runtime;
    VirtualServer& m_state;
    Duration m_commitTime;
    std::vector<int> m_outages; ///< By node.
    int m_leader = 0;
    Time m_electedAt{};
    std::deque<Proposal> m_log;
    Signal m_proposed;
    Job m_committer;
};

} // namespace lockscope::sim
