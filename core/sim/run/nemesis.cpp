#include "core/sim/run/nemesis.h"

#include "core/lock/wakeups.h"

#include <algorithm>

namespace lockscope::sim {

Nemesis::Nemesis(Runtime& runtime, Surroundings& shared, Population& population, World& world, Witness& witness)
    : m_runtime(runtime), m_shared(shared), m_population(population), m_world(world), m_witness(witness) {
    for (const Fault& fault : shared.scenario.faults) {
        const Random random(seedOf(shared.scenario, Stream::Fault, static_cast<int>(m_plans.size())));
        m_plans.push_back({fault, pointOf(fault), random, fault.at.value_or(never)});
    }
    for (Plan& plan : m_plans) {
        if (!plan.point) {
            m_jobs.push_back(runtime.spawn(strikeOnTime(plan)));
        }
    }
    if (!m_plans.empty()) {
        shared.passes = [this](int client, int resource, Point point) { return passes(client, resource, point); };
        shared.network.losesReply = [this](const Witness::Errand& errand, Point point) {
            return losesReply(errand, point);
        };
    }
}

Nemesis::~Nemesis() {
    halt();
}

bool Nemesis::idle() const {
    return std::ranges::none_of(m_jobs, &Job::running);
}

void Nemesis::halt() {
    m_shared.passes = nullptr;
    m_shared.network.losesReply = nullptr;
    m_jobs.clear();
}

bool Nemesis::fires(Plan& plan, int client) {
    const Fault& fault = plan.fault;
    if (fault.client.value_or(client) != client) {
        return false;
    }
    if (!fault.at) {
        return plan.random.chance(fault.chance);
    }
    const Time now = m_shared.history.now();
    if (now < plan.due) {
        return false;
    }
    plan.due = fault.every ? now + *fault.every - (now - *fault.at) % *fault.every : never;
    return true;
}

bool Nemesis::passes(int client, int resource, Point point) {
    bool struck = false;
    for (Plan& plan : m_plans) {
        if (plan.point == point && plan.fault.kind != FaultKind::LoseReply && fires(plan, client)) {
            launch(plan.fault, client, resource);
            struck = true;
        }
    }
    return struck;
}

/// A lost reply at a point is the one that would have brought the client there.
bool Nemesis::losesReply(const Witness::Errand& errand, Point point) {
    const bool oneScript = errand.kind == Witness::Errand::Kind::OneScript;
    for (Plan& plan : m_plans) {
        const Fault& fault = plan.fault;
        const bool here = plan.point && (oneScript || std::max(*plan.point, Point::AfterAcquire) == point);
        if (fault.kind == FaultKind::LoseReply && here &&
            (point != Point::AfterAcquire || fault.server.value_or(errand.server) == errand.server) &&
            fires(plan, errand.client)) {
            m_shared.history.record(describe(fault, errand.client, errand.resource));
            return true;
        }
    }
    return false;
}

Task<> Nemesis::strikeOnTime(Plan& plan) {
    const Fault& fault = plan.fault;
    const bool needsClient = fault.kind <= FaultKind::LoseReply;
    for (; plan.due < m_shared.scenario.duration; plan.due += fault.every.value_or(m_shared.scenario.duration)) {
        co_await Runtime::sleepUntil(m_shared.history.origin() + plan.due);
        int client = hitsServer(fault.kind) ? nobody : fault.client.value_or(nobody);
        if (client == nobody && needsClient) {
            client = static_cast<int>(plan.random.below(std::max(m_population.size(), 1)));
        }
        int resource = client == nobody ? nobody : m_population.actor(client).resource();
        if (resource == nobody && fault.kind == FaultKind::ForceRelease) {
            const std::vector<Witness::Holding> held = m_witness.holdings();
            resource = held.empty() ? 0 : held[plan.random.below(held.size())].resource;
        }
        launch(fault, client, resource);
    }
}

void Nemesis::launch(const Fault& fault, int client, int resource) {
    if (m_jobs.size() > 2 * m_jobsAtLastSweep) {
        m_jobs.remove_if([](const Job& job) { return !job.running(); });
        m_jobsAtLastSweep = m_jobs.size();
    }
    m_jobs.push_back(m_runtime.spawn(strike(fault, describe(fault, client, resource))));
}

Event Nemesis::describe(const Fault& fault, int client, int resource) {
    const bool onServer = hitsServer(fault.kind);
    const Duration size = fault.kind == FaultKind::ClockJump ? fault.jump : lengthOf(fault).value_or(-1us);
    return {.type = Event::Type::Struck,
            .fault = fault.kind,
            .server = static_cast<std::int16_t>(fault.server.value_or(onServer ? 0 : nobody)),
            .client = onServer || fault.kind == FaultKind::ForceRelease ? nobody : client,
            .resource = resource,
            .operation = client == nobody ? 0 : m_population.actor(client).operation(),
            .value = size.count()};
}

Task<> Nemesis::strike(const Fault& fault, Event struck) {
    if (fault.kind == FaultKind::Hang) {
        m_population.hang(struck);
        co_return;
    }
    if (fault.kind == FaultKind::Crash || fault.kind == FaultKind::Pause) {
        Task<> outage = fault.kind == FaultKind::Crash ? m_population.crash(struck) : m_population.pause(struck);
        co_await outage;
        co_return;
    }
    Network& network = m_shared.network;
    const bool consensus = m_shared.scenario.servers.topology == Topology::Consensus;
    const Duration length(struck.value);
    m_shared.history.record(struck);
    if (fault.kind == FaultKind::Delay) {
        network.delayNext(struck.client, struck.server, length);
    } else if (fault.kind == FaultKind::LoseReply) {
        network.loseNextReply(struck.client, struck.server);
    } else if (fault.kind == FaultKind::Partition && !(consensus && fault.server)) {
        const int process = struck.client == nobody ? nobody : processOf(m_shared.scenario, struck.client);
        network.cut({process, struck.server, m_runtime.now() + length});
    } else if (fault.kind == FaultKind::SlowScript) {
        network.send({}, struck.server, Command::eval(dataScripts().busy, 0, length.count()));
    } else if (fault.kind == FaultKind::ForceRelease) {
        forceRelease(struck.resource);
    } else {
        if (fault.kind == FaultKind::ClockJump && !consensus) {
            m_witness.clockJumped(struck.server, fault.jump);
        }
        co_await m_world.strike(fault, struck.server);
    }
}

void Nemesis::forceRelease(int resource) {
    const std::string key = m_shared.keys.lock(resource);
    for (int server = 0; server < lockServerLinks(m_shared.scenario); ++server) {
        m_shared.network.send({}, server, Command("DEL", key));
    }
    m_shared.network.send({}, 0, Command("PUBLISH", lock::channelOf(key), "0"));
}

} // namespace lockscope::sim
