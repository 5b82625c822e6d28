#include "core/sim/virtual/virtual_world.h"

#include "core/sim/history/timeline_recorder.h"

#include <algorithm>

namespace lockscope::sim {
namespace {

/// Clients that time out and try again would otherwise fill memory with commands that nobody waits for.
constexpr size_t abandonedCommandsQueued = 50'000;
constexpr size_t keysViewed = 200;
constexpr size_t longestViewedValue = 160;

std::string spellValue(const Entry& entry) {
    if (const auto* string = std::get_if<std::string>(&entry.value)) {
        return shortWord(*string);
    }
    std::string text;
    const auto add = [&text](const std::string& item) {
        if (text.size() < longestViewedValue) {
            text += (text.empty() ? "" : ", ") + item;
        } else if (!text.ends_with(" …")) {
            text += " …";
        }
    };
    if (const auto* hash = std::get_if<Entry::Hash>(&entry.value)) {
        for (const auto& [field, value] : std::map<std::string_view, std::string_view>(hash->begin(), hash->end())) {
            add(shortWord(field) + " = " + shortWord(value));
        }
    } else {
        for (const std::string& item : std::get<Entry::List>(entry.value)) {
            add(shortWord(item));
        }
    }
    return text;
}

} // namespace

VirtualWorld::VirtualWorld(Scheduler& scheduler, const Scenario& scenario)
    : m_scheduler(scheduler), m_scenario(scenario) {
    const bool failsOver = std::ranges::count(scenario.faults, FaultKind::Failover, &Fault::kind) > 0;
    const int count = serverCount(scenario);
    const int clients = scenario.workload.arrivals.empty() ? scenario.workload.clients : mostClients;
    const size_t longestQueue = abandonedCommandsQueued + 2 * static_cast<size_t>(clients);
    for (int server = 0; server < count; ++server) {
        m_servers.push_back(
            std::make_unique<VirtualServer>(scheduler, m_interpreter, scenario.servers.serviceTime, longestQueue));
        if (failsOver) {
            m_servers.back()->keyspace().replicate(scenario.servers.replicationLag);
        }
    }
    m_servers.push_back(std::make_unique<VirtualServer>(scheduler, m_interpreter, 0us, longestQueue));
    if (scenario.servers.topology == Topology::Consensus) {
        m_consensus.emplace(scheduler, *m_servers.front(), count, latencyOf(scenario, WorldKind::Virtual));
    }
}

Link& VirtualWorld::link(int /*process*/, int server) {
    if (m_consensus && server == 0) {
        return *m_consensus;
    }
    return *m_servers[server];
}

Link& VirtualWorld::subscriber(int process) {
    return m_subscribers.try_emplace(process, *m_servers.front()).first->second;
}

Task<> VirtualWorld::strike(Fault fault, int server) {
    if (!m_consensus) {
        co_await strikeRedis(fault, *m_servers[server]);
    } else if (fault.kind != FaultKind::ClockJump) { // Sessions run on a monotonic clock.
        m_consensus->goDown(server);
        co_await Runtime::sleepUntil(m_scheduler.now() + outageOf(fault, m_scenario));
        m_consensus->comeUp(server);
    }
}

Task<> VirtualWorld::strikeRedis(Fault fault, VirtualServer& server) {
    const Servers& settings = m_scenario.servers;
    const Time end = m_scheduler.now() + outageOf(fault, m_scenario);
    if (fault.kind == FaultKind::ClockJump) {
        server.jumpClock(fault.jump);
    } else if (fault.kind == FaultKind::Evict && settings.eviction == Eviction::VolatileLru) {
        server.keyspace().evictKeysWithExpiry();
    } else if (fault.kind == FaultKind::Evict) {
        server.keyspace().full = true;
        co_await Runtime::sleepUntil(end);
        server.keyspace().full = false;
    } else if (server.up()) {
        server.goDown();
        if (fault.kind == FaultKind::Failover) {
            server.keyspace().promoteReplica();
        } else if (settings.persistence == Persistence::None) {
            server.keyspace().clear();
        }
        co_await Runtime::sleepUntil(end);
        server.comeUp();
    }
}

ServerView VirtualWorld::view(int server) const {
    const bool replicated = m_consensus && server < serverCount(m_scenario);
    const VirtualServer& source = *m_servers[replicated ? 0 : server];
    ServerView view{serverName(m_scenario, server), replicated ? m_consensus->up(server) : source.up()};
    const auto entries = source.keyspace().entries(source.clock());
    view.keyCount = entries.size();
    for (const auto& [name, entry] : entries) {
        if (view.keys.size() == keysViewed) {
            break;
        }
        const auto ttl = entry->expiry == never ? std::nullopt : std::optional(entry->expiry - source.clock());
        view.keys.push_back({std::string(name), spellValue(*entry), ttl});
    }
    return view;
}

} // namespace lockscope::sim
