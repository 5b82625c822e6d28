#include "core/sim/run/simulation.h"

#include <algorithm>

namespace lockscope::sim {
namespace {

constexpr Duration drainCheckInterval = 5ms;
constexpr Duration closingPatience = 5s;
constexpr int mostResourcesStocked = 20;
constexpr size_t realQuestionsAtOnce = 200;

} // namespace

std::vector<Command> preparation(const Scenario& scenario, const Keys& keys) {
    std::vector<Command> commands;
    const bool worthSeeing =
        scenario.workload.operation != Operation::None && resourceCount(scenario) <= mostResourcesStocked;
    for (int resource = 0; (worthSeeing || scenario.workload.sameKey) && resource < resourceCount(scenario);
         ++resource) {
        commands.emplace_back("HSET", keys.data(resource), "value", startingValue(scenario));
        commands.emplace_back("HSET", keys.data(resource), "version", 0);
    }
    return commands;
}

Simulation::Simulation(Scheduler& scheduler, const Scenario& scenario, World& world, Keep keep)
    : m_scenario(scenario),
      m_world(world),
      m_runtime(scheduler, scenario.seed),
      m_keys(world.keyPrefix(), scenario),
      m_history(scheduler, scenario, keep),
      m_witness(scheduler, scenario, world.kind(), m_history),
      m_network(m_runtime, scenario, world, m_history, m_witness),
      m_shared{scenario, m_keys, Orders(scenario, m_keys), m_history, m_network},
      m_population(m_runtime, m_shared, world.kind()),
      m_nemesis(m_runtime, m_shared, m_population, world, m_witness),
      m_director(m_runtime.spawn(direct())) {
    m_wallClock.start();
}

Simulation::~Simulation() {
    m_network.close();
}

void Simulation::stop() {
    m_stopped = !finished();
    m_stopRequested.notifyAll();
}

Task<> Simulation::direct() {
    const Time closing = m_history.origin() + m_scenario.duration;
    // Virtual time is free, but nobody wants to sit through the rest of a real run whose clients have finished.
    const Workload& workload = m_scenario.workload;
    const bool mayEndEarly = m_world.kind() == WorldKind::Redis && workload.rounds && workload.arrivals.empty();
    while (!m_stopped && m_runtime.now() < closing && !(mayEndEarly && nothingLeftToHappen())) {
        co_await m_stopRequested.wait(mayEndEarly ? std::min(m_runtime.now() + drainCheckInterval, closing) : closing);
    }
    const Time drained = closing + m_scenario.drain;
    const Duration interval = std::max(drainCheckInterval, m_scenario.drain / 10'000);
    while (!m_stopped && m_runtime.now() < drained && (m_population.busy() || !m_network.idle())) {
        co_await m_stopRequested.wait(std::min(m_runtime.now() + interval, drained));
    }

    const std::vector<Witness::Holding> lasting = lastingHolds();
    m_network.close();
    m_witness.stopClocks();
    m_nemesis.halt();
    m_population.halt();
    const Time deadline = m_runtime.now() + closingPatience;
    while (m_network.awaitsServers() && m_runtime.now() < deadline) {
        co_await m_runtime.sleep(1ms);
    }
    co_await reportThoseStillHeld(lasting);
    co_await readDataBack();
}

bool Simulation::nothingLeftToHappen() const {
    return m_network.idle() && m_nemesis.idle() && m_population.done() &&
           std::ranges::none_of(m_witness.holdings(), &Witness::Holding::leased);
}

/// The locks that nothing is set to end: they have no lease, or a watchdog with no cap.
std::vector<Witness::Holding> Simulation::lastingHolds() {
    std::vector<Witness::Holding> holdings = m_witness.holdings();
    const bool renewedForEver =
        (m_scenario.lock.renew || m_scenario.servers.topology == Topology::Consensus) && !m_scenario.lock.maxHold;
    std::erase_if(holdings, [&](const Witness::Holding& holding) {
        return holding.leased && !(renewedForEver && m_population.actor(holding.client).holds(holding.operation));
    });
    if (m_scenario.workload.sameKey && m_scenario.lock.acquire != lock::Acquire::None) {
        for (const int resource : m_witness.touched()) {
            if (m_witness.holderOf(resource, 0) == nobody) {
                holdings.push_back({.resource = resource});
            }
        }
    }
    return holdings;
}

/// How many of the questions that are left to send together. Only real servers have a round trip to save.
size_t Simulation::batchOf(size_t left) const {
    return std::min(left, m_world.kind() == WorldKind::Redis ? realQuestionsAtOnce : 1);
}

/// A fault may have removed a key with no client the wiser, so the servers have the last word.
Task<> Simulation::reportThoseStillHeld(std::span<const Witness::Holding> holdings) {
    while (!holdings.empty()) {
        const auto batch = holdings.first(batchOf(holdings.size()));
        holdings = holdings.subspan(batch.size());
        std::vector<std::int64_t> copies(batch.size());
        for (int server = 0; server < lockServerLinks(m_scenario); ++server) {
            std::vector<Future<Reply>> replies;
            replies.reserve(batch.size());
            for (const Witness::Holding& holding : batch) {
                replies.push_back(m_world.link(nobody, server).send(Command("EXISTS", m_keys.lock(holding.resource))));
            }
            const Time deadline = m_runtime.now() + closingPatience;
            for (size_t index = 0; index < batch.size(); ++index) {
                co_await replies[index].readyBy(deadline);
                copies[index] += replies[index].ready() ? replies[index].value().integer : 0;
            }
        }
        for (size_t index = 0; index < batch.size(); ++index) {
            if (copies[index] >= m_witness.quorum()) {
                m_history.record({.type = Event::Type::LeftHeld,
                                  .client = batch[index].client,
                                  .resource = batch[index].resource,
                                  .operation = batch[index].operation});
            }
        }
    }
}

Task<> Simulation::readDataBack() {
    if (m_scenario.workload.operation == Operation::None) {
        co_return;
    }
    Result::Data data;
    const std::vector<int> resources = m_witness.touched();
    for (size_t next = 0; next < resources.size();) {
        std::vector<Future<Reply>> replies(batchOf(resources.size() - next));
        Link& store = m_world.link(nobody, dataServer(m_scenario));
        for (Future<Reply>& reply : replies) {
            reply = store.send(Command("HMGET", m_keys.data(resources[next++]), "value", "version", "stale"));
        }
        for (Future<Reply>& reply : replies) {
            co_await reply.readyBy(m_runtime.now() + closingPatience);
            if (!reply.ready() || reply.value().items.size() != 3) {
                co_return;
            }
            const std::vector<Reply>& fields = reply.value().items;
            data.value += integerIn(fields[0].text, startingValue(m_scenario));
            data.writes += integerIn(fields[1].text);
            data.staleWrites += integerIn(fields[2].text);
        }
    }
    m_data = data;
}

Report Simulation::report() const {
    Report report = m_history.report(m_history.now());
    Result& result = report.result;
    result.world = m_world.kind();
    result.seed = m_scenario.seed;
    result.duration = finished() && !m_stopped ? m_scenario.duration : std::min(report.now, m_scenario.duration);
    result.wall = Duration(m_wallClock.nsecsElapsed() / 1000);
    result.stopped = m_stopped;
    result.commands = m_network.commandsSent();
    result.data = m_data;
    if (result.world == WorldKind::Virtual) {
        result.historyHash = m_history.hash();
    }
    return report;
}

Report Simulation::takeReport() {
    Report whole = report();
    whole.timeline = m_history.recorder().take();
    return whole;
}

} // namespace lockscope::sim
