#pragma once

#include "core/runtime/reply.h"
#include "core/sim/history/history.h"

namespace lockscope::sim {

/// Stands beside the servers and puts into the history what they did, which a client that crashed or lost its reply
/// never learns. It goes by commands and replies alone, so it serves both worlds.
class Witness {
public:
    /// What a command would do.
    struct Errand {
        enum class Kind : std::uint8_t { Other, Take, Extend, Free, Delete, Read, Write, OneScript };

        Kind kind = Kind::Other;
        bool leased = true;
        int client = nobody;
        int server = 0;
        int resource = nobody;
        std::uint32_t operation = 0;
        std::int64_t value = 0;
        std::int64_t basis = 0;
        Time arrived{};
        Time ownUntil{}; ///< How long the sender's own lease was sure to last, as the command arrived.
    };

    struct Holding {
        int resource = nobody;
        int client = nobody;
        std::uint32_t operation = 0;
        bool leased = false;
    };

    Witness(Scheduler& scheduler, const Scenario& scenario, WorldKind world, History& history);

    /// Fills in the errand, whose client, server and operation are given.
    void arrives(const Command& command, Errand& errand);
    /// Returns the point of the operation that this reply brings the client to, if any.
    std::optional<Point> served(const Errand& errand, const Reply& reply);

    void clockJumped(int server, Duration by);
    /// From now on no lease is reported as expired.
    void stopClocks() { m_clocksStopped = true; }

    int holderOf(int resource, int server) const;
    /// The locks that a client has on a majority of servers, by resource.
    std::vector<Holding> holdings() const;
    /// Resources whose lock or data a command has named, in order.
    std::vector<int> touched() const;
    int quorum() const { return m_serverCount / 2 + 1; }

private:
    /// Who has a lock on one server. The server starts the lease between a command's arrival and its reply.
    struct Lease final : Alarm {
        void ring() override { witness->expire(*this); }

        Witness* witness = nullptr;
        Holding holding;
        Time earliestEnd = never;
        Time latestEnd = never;
        bool askedAgain = false; ///< Its holder waits for it under a second token, whose refusals say nothing of it.
    };

    void classify(const Command& command, Errand& errand);
    void noteWrite(const Errand& errand, std::int64_t value, std::int64_t version, std::int64_t basis);
    void noteLockReply(const Errand& errand, const Reply& reply);
    void take(const Errand& errand);
    void prolong(Lease& lease, const Errand& errand);
    void vanish(Lease& lease);
    void expire(Lease& lease);
    static void clear(Lease& lease);
    int serversHeld(const Holding& holding) const;
    Lease& leaseOf(int resource, int server);

    Scheduler& m_scheduler;
    const Scenario& m_scenario;
    History& m_history;
    int m_serverCount;
    Duration m_grace; ///< How long a key may outlive its lease.
    bool m_clocksStopped = false;
    std::vector<bool> m_touched;
    std::vector<std::vector<Lease>> m_leases; ///< By resource, then server.
};

} // namespace lockscope::sim
