#include "core/sim/run/witness.h"

#include "core/lock/redis_lock.h"
#include "core/sim/run/world.h"

#include <algorithm>

namespace lockscope::sim {
namespace {

using ErrandKind = Witness::Errand::Kind;

ErrandKind kindOfScript(const Script* script) {
    const lock::Scripts& locking = lock::scripts();
    if (script == &locking.release || script == &locking.releaseAndWake) {
        return ErrandKind::Free;
    }
    if (script == &locking.acquire || script == &locking.extend) {
        return script == &locking.acquire ? ErrandKind::Take : ErrandKind::Extend;
    }
    const DataScripts& data = dataScripts();
    if (script == &data.read || script == &data.write) {
        return script == &data.read ? ErrandKind::Read : ErrandKind::Write;
    }
    return script == &data.oneScript ? ErrandKind::OneScript : ErrandKind::Other;
}

ErrandKind kindOfCommand(std::string_view name) {
    switch (codeOf(name)) {
    case codeOf("SET"):
    case codeOf("SETNX"):
    case codeOf("LOCK"):
        return ErrandKind::Take;
    case codeOf("PEXPIRE"):
    case codeOf("KEEPALIVE"):
        return ErrandKind::Extend;
    case codeOf("UNLOCK"):
        return ErrandKind::Free;
    case codeOf("DEL"):
        return ErrandKind::Delete;
    case codeOf("HMGET"):
        return ErrandKind::Read;
    default:
        return ErrandKind::Other;
    }
}

bool agrees(const Reply& reply) {
    return reply.type == Reply::Type::Status || reply.type == Reply::Type::Array || reply.integer > 0;
}

} // namespace

Witness::Witness(Scheduler& scheduler, const Scenario& scenario, WorldKind world, History& history)
    : m_scheduler(scheduler),
      m_scenario(scenario),
      m_history(history),
      m_serverCount(lockServerLinks(scenario)),
      // Redis counts whole ms, and keeps a key throughout the one in which it expires.
      m_grace(world == WorldKind::Redis ? 1ms : 0ms),
      m_touched(resourceCount(scenario)),
      m_leases(resourceCount(scenario)) {}

void Witness::arrives(const Command& command, Errand& errand) {
    classify(command, errand);
    errand.arrived = m_scheduler.now();
    if (errand.kind == ErrandKind::Delete) {
        const Lease& lease = leaseOf(errand.resource, errand.server);
        errand.ownUntil = lease.holding.client == errand.client ? lease.earliestEnd : Time::min();
    }
}

void Witness::classify(const Command& command, Errand& errand) {
    const Script* script = command.script();
    errand.kind = script != nullptr ? kindOfScript(script) : kindOfCommand(command.name());
    if (errand.kind == ErrandKind::Other) {
        return;
    }
    errand.resource = Keys::resourceOf(command[script != nullptr ? 3 : 1]);
    m_touched[errand.resource] = true;
    errand.leased = m_scenario.lock.lease && command.name() != "SETNX";
    if (errand.kind == ErrandKind::Write) {
        const size_t firstArgument = 3 + integerIn(command[2]);
        errand.value = integerIn(command[firstArgument]);
        errand.basis = integerIn(command[firstArgument + 1]);
    }
}

std::optional<Point> Witness::served(const Errand& errand, const Reply& reply) {
    if (errand.kind == ErrandKind::Other || reply.failed()) {
        return std::nullopt;
    }
    if (errand.kind < ErrandKind::Read) {
        noteLockReply(errand, reply);
        return errand.kind == ErrandKind::Take && agrees(reply) ? std::optional(Point::AfterAcquire) : std::nullopt;
    }
    if (errand.kind == ErrandKind::OneScript) {
        if (reply.items.size() == 2) {
            noteWrite(errand, reply.items[0].integer, reply.items[1].integer, reply.items[1].integer - 1);
        }
        if (reply.type == Reply::Type::Array && m_scenario.lock.release == lock::Release::None) {
            take(errand);
        }
        return agrees(reply) ? std::optional(Point::AfterWrite) : std::nullopt;
    }
    if (reply.type == Reply::Type::Integer && reply.integer == 0) {
        m_history.record({.type = Event::Type::Refused,
                          .client = errand.client,
                          .resource = errand.resource,
                          .operation = errand.operation});
    } else if (errand.kind == ErrandKind::Write && reply.integer > 0) {
        noteWrite(errand, errand.value, reply.integer, errand.basis);
    }
    return errand.kind == ErrandKind::Read ? Point::AfterRead : Point::AfterWrite;
}

void Witness::noteWrite(const Errand& errand, std::int64_t value, std::int64_t version, std::int64_t basis) {
    Event event{.type = Event::Type::Wrote,
                .client = errand.client,
                .resource = errand.resource,
                .operation = errand.operation,
                .value = value,
                .version = version,
                .basis = basis};
    m_history.record(event);
    if (m_scenario.workload.operation == Operation::Stock) {
        event.type = Event::Type::Sold;
        m_history.record(event);
    }
}

void Witness::noteLockReply(const Errand& errand, const Reply& reply) {
    if (errand.kind == ErrandKind::Take && agrees(reply)) {
        take(errand);
        return;
    }
    Lease& lease = leaseOf(errand.resource, errand.server);
    const int holder = lease.holding.client;
    if (holder == nobody) {
        return;
    }
    if (!agrees(reply)) {
        if (holder != errand.client || lease.holding.operation != errand.operation) {
            return;
        }
        if (errand.kind == ErrandKind::Take) {
            lease.askedAgain = true;
        } else if (errand.kind != ErrandKind::Free || !lease.askedAgain) {
            vanish(lease);
        }
    } else if (errand.kind == ErrandKind::Extend) {
        prolong(lease, errand);
    } else if (errand.client == nobody || (holder == errand.client && reply.integer == 1)) {
        clear(lease);
    } else if (errand.kind == ErrandKind::Delete && m_scheduler.now() >= errand.ownUntil) {
        // While the sender's own lease stood, another holder here only means that replies came out of order.
        if (serversHeld(lease.holding) == quorum()) {
            m_history.record({.type = Event::Type::Unlocked,
                              .client = errand.client,
                              .resource = errand.resource,
                              .operation = errand.operation,
                              .value = holder});
        }
        clear(lease);
    }
}

void Witness::take(const Errand& errand) {
    Lease& lease = leaseOf(errand.resource, errand.server);
    if (lease.holding.client != nobody) {
        vanish(lease);
    }
    lease.holding = {errand.resource, errand.client, errand.operation};
    lease.askedAgain = false;
    prolong(lease, errand);
}

void Witness::prolong(Lease& lease, const Errand& errand) {
    lease.holding.leased = errand.leased;
    lease.earliestEnd = errand.leased ? errand.arrived + *m_scenario.lock.lease : never;
    lease.latestEnd = errand.leased ? m_scheduler.now() + *m_scenario.lock.lease + m_grace : never;
    lease.startAt(m_scheduler, lease.latestEnd);
}

/// The key has turned out to be gone, by expiry if it could have expired by now.
void Witness::vanish(Lease& lease) {
    m_scheduler.now() >= lease.earliestEnd ? expire(lease) : clear(lease);
}

void Witness::expire(Lease& lease) {
    if (!m_clocksStopped && serversHeld(lease.holding) == quorum()) {
        m_history.record({.type = Event::Type::Expired,
                          .client = lease.holding.client,
                          .resource = lease.holding.resource,
                          .operation = lease.holding.operation});
    }
    clear(lease);
}

void Witness::clear(Lease& lease) {
    lease.stop();
    lease.holding.client = nobody;
}

void Witness::clockJumped(int server, Duration by) {
    for (const int resource : touched()) {
        Lease& lease = leaseOf(resource, server);
        if (lease.active()) {
            lease.earliestEnd -= by;
            lease.latestEnd -= by;
            lease.startAt(m_scheduler, std::max(lease.latestEnd, m_scheduler.now()));
        }
    }
}

int Witness::holderOf(int resource, int server) const {
    return std::ssize(m_leases[resource]) <= server ? nobody : m_leases[resource][server].holding.client;
}

std::vector<Witness::Holding> Witness::holdings() const {
    std::vector<Holding> held;
    for (const int resource : touched()) {
        for (const Lease& lease : m_leases.at(resource)) {
            if (lease.holding.client != nobody && serversHeld(lease.holding) >= quorum()) {
                held.push_back(lease.holding);
                break;
            }
        }
    }
    return held;
}

std::vector<int> Witness::touched() const {
    std::vector<int> resources;
    for (int resource = 0; resource < std::ssize(m_touched); ++resource) {
        if (m_touched[resource]) {
            resources.push_back(resource);
        }
    }
    return resources;
}

int Witness::serversHeld(const Holding& holding) const {
    const auto same = [&holding](const Lease& lease) { return lease.holding.client == holding.client; };
    return static_cast<int>(std::ranges::count_if(m_leases.at(holding.resource), same));
}

Witness::Lease& Witness::leaseOf(int resource, int server) {
    std::vector<Lease>& leases = m_leases[resource];
    if (leases.empty()) {
        leases = std::vector<Lease>(m_serverCount);
    }
    leases[server].witness = this;
    return leases[server];
}

} // namespace lockscope::sim
