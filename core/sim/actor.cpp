#include "core/sim/actor.h"

#include "core/lock/redis_lock.h"
#include "core/sim/locks.h"

#include <algorithm>
#include <utility>

namespace lockscope::sim {
namespace {

using Ending = Event::Ending;

constexpr std::int64_t largestTransfer = 20;

} // namespace

Actor::Actor(Surroundings& shared, int id, lock::Process& process, std::uint64_t seed)
    : m_shared(shared),
      m_runtime(process.runtime().scheduler(), seed),
      m_sender{id, processOf(shared.scenario, id)},
      m_dataServer(dataServer(shared.scenario)),
      m_client{.process = process, .runtime = m_runtime, .thread = id + 1, .observer = this} {
    for (int server = 0; server < lockServerLinks(shared.scenario); ++server) {
        m_client.servers.push_back(m_links.emplace_back(std::make_unique<ServerLink>(*this, server)).get());
    }
}

Task<> Actor::loop(Duration delay) {
    const Workload& workload = m_shared.scenario.workload;
    const Time closing = m_shared.history.origin() + m_shared.scenario.duration;
    while (!workload.rounds || std::cmp_less(m_sender.operation, *workload.rounds)) {
        delay += workload.think.draw(m_runtime.random());
        // With no delay it only yields, ahead of every timer, so that clients that are ready together send together.
        const Time start = delay == 0us ? Time::zero() : m_runtime.now() + std::exchange(delay, 0us);
        co_await Runtime::sleepUntil(start);
        if (m_runtime.now() >= closing) {
            break;
        }
        co_await operate();
    }
}

Task<> Actor::operate() {
    const Workload& workload = m_shared.scenario.workload;
    ++m_sender.operation;
    m_busy = true;
    m_resource = pickResource();
    m_change = pickChange();
    int second = m_resource;
    if (workload.locks == Locks::TwoOrdered || workload.locks == Locks::TwoAnyOrder) {
        const int count = resourceCount(m_shared.scenario);
        second = (m_resource + 1 + static_cast<int>(m_runtime.random().below(count - 1))) % count;
        if (workload.locks == Locks::TwoOrdered && second < m_resource) {
            std::swap(second, m_resource);
        }
    }
    record(Event::Type::Began, m_resource);
    for (int retries = 0; retries == 0 || (m_unanswered && retries <= workload.retries); ++retries) {
        m_ending = Ending::GaveUp;
        m_unanswered = false;
        Task<> round = m_shared.scenario.lock.acquire == lock::Acquire::OneScript ? inOneScript() : underLocks(second);
        co_await round;
    }
    record(Event::Type::Ended, m_resource, static_cast<std::int64_t>(m_ending));
    m_busy = false;
}

void Actor::forget() {
    m_busy = false;
    m_locksHeld = 0;
    m_client.thread = m_client.thread % (1 << 30) + mostClients;
}

int Actor::pickResource() {
    const Workload& workload = m_shared.scenario.workload;
    if (workload.pick == Pick::Zipf) {
        const std::vector<double>& totals = m_shared.zipfTotals;
        const double drawn = m_runtime.random().fraction() * totals.back();
        return static_cast<int>(std::ranges::lower_bound(totals, drawn) - totals.begin());
    }
    return workload.pick == Pick::Own ? m_sender.client
                                      : static_cast<int>(m_runtime.random().below(workload.resources));
}

std::int64_t Actor::pickChange() {
    switch (m_shared.scenario.workload.operation) {
    case Operation::Stock:
        return -1;
    case Operation::Counter:
        return 1;
    case Operation::Balance: {
        const auto amount = 1 + static_cast<std::int64_t>(m_runtime.random().below(largestTransfer));
        return m_runtime.random().chance(0.5) ? amount : -amount;
    }
    default:
        return 0;
    }
}

std::unique_ptr<lock::Lock> Actor::newLock(int resource) {
    if (m_shared.scenario.servers.topology == Topology::Consensus) {
        return std::make_unique<ConsensusLock>(m_client, m_shared.keys.lock(resource));
    }
    return std::make_unique<lock::RedisLock>(m_client, m_shared.keys.lock(resource));
}

Task<> Actor::underLocks(int second) {
    const auto outer = newLock(m_resource);
    Task<> body = m_shared.scenario.workload.locks == Locks::One ? critical(*outer) : underInnerLock(*outer, second);
    co_await lock::withLock(*outer, std::move(body));
}

Task<> Actor::underInnerLock(const lock::Lock& outer, int resource) {
    const auto inner = newLock(resource);
    co_await lock::withLock(*inner, critical(outer));
}

Task<> Actor::critical(const lock::Lock& lock) {
    const Scenario& scenario = m_shared.scenario;
    if (scenario.lock.acquire != lock::Acquire::SetnxExpire) {
        co_await pass(Point::AfterSetnx);
    }
    co_await pass(Point::AfterAcquire);

    std::int64_t value = 0;
    std::int64_t version = 0;
    if (m_change != 0) {
        Future<Reply> read = send(m_dataServer, readCommand(lock));
        co_await read.readyBy(m_client.process.replyDeadline());
        if (!accepted(read)) {
            co_return;
        }
        value = integerIn(read.value().items.at(0).text, startingValue(m_shared.scenario));
        version = integerIn(read.value().items.at(1).text);
        record(Event::Type::Read, m_resource, value, version);
    }
    co_await pass(Point::AfterRead);

    std::optional<Future<Reply>> script;
    co_await work(script);
    if (scenario.lock.stopIfLost && lock.lost()) {
        m_ending = Ending::Rejected;
        co_return;
    }

    if (m_change != 0 && value + m_change >= 0) {
        Future<Reply> written = send(m_dataServer, writeCommand(lock, value + m_change, version));
        co_await written.readyBy(m_client.process.replyDeadline());
        if (!accepted(written)) {
            co_return;
        }
    }
    m_ending = Ending::Completed;
    co_await pass(Point::AfterWrite);
}

Task<> Actor::inOneScript() {
    std::optional<Future<Reply>> script;
    co_await work(script);
    OneScriptLock::Change change{m_shared.keys.data(m_resource), startingValue(m_shared.scenario), m_change,
                                 idempotencyKey()};
    OneScriptLock lock(m_client, m_shared.keys.lock(m_resource), std::move(change));
    const bool done = co_await lock.acquire();
    if (done) {
        co_await lock.release();
        m_ending = Ending::Completed;
        co_await pass(Point::AfterSetnx);
        co_await pass(Point::AfterAcquire);
        co_await pass(Point::AfterWrite);
    }
}

/// `script` holds the reply for as long as it is awaited.
Wait Actor::work(std::optional<Future<Reply>>& script) {
    const Duration time = m_shared.scenario.workload.work.draw(m_runtime.random());
    if (m_shared.scenario.workload.workIn == WorkIn::Script) {
        script = send(0, Command::eval(dataScripts().busy, 0, time.count()));
        return script->readyBy(m_client.process.replyDeadline(time));
    }
    return {nullptr, m_runtime.now() + time, time == 0us};
}

Command Actor::readCommand(const lock::Lock& lock) const {
    const std::string key = m_shared.keys.data(m_resource);
    return m_shared.scenario.lock.guard == lock::Guard::Fence ? Command::eval(dataScripts().read, 1, key, lock.fence())
                                                              : Command("HMGET", key, "value", "version");
}

Command Actor::writeCommand(const lock::Lock& lock, std::int64_t value, std::int64_t version) const {
    const lock::Guard guard = m_shared.scenario.lock.guard;
    const Script& script = dataScripts().write;
    const std::string key = m_shared.keys.data(m_resource);
    Command command;
    if (guard == lock::Guard::Owner) {
        command = Command::eval(script, 2, key, lock.key(), value, version, "owner", lock.token());
    } else if (guard == lock::Guard::Fence) {
        command = Command::eval(script, 1, key, value, version, "fence", lock.fence());
    } else {
        command =
            Command::eval(script, 1, key, value, version, guard == lock::Guard::Version ? "version" : "none", "-");
    }
    for (const std::string& word : idempotencyKey()) {
        command.add(word);
    }
    return command;
}

/// Whether the operation can go on after this reply to a read or write. If not, it notes how the operation ends.
bool Actor::accepted(Future<Reply>& reply) {
    if (!reply.ready() || reply.value().failed()) {
        m_ending = Ending::Failed;
        m_unanswered = !reply.ready() || reply.value().type == Reply::Type::Unknown;
        if (m_unanswered) {
            record(Event::Type::Unsure, m_resource);
        }
        return false;
    }
    if (reply.value().type == Reply::Type::Integer && reply.value().integer == 0) {
        m_ending = Ending::Rejected;
        return false;
    }
    return true;
}

std::vector<std::string> Actor::idempotencyKey() const {
    if (!m_shared.scenario.lock.idempotent) {
        return {};
    }
    return {"client:" + std::to_string(m_sender.client + 1), std::to_string(m_sender.operation)};
}

void Actor::reached(Step step, const lock::Lock& lock) {
    const int resource = Keys::resourceOf(lock.key());
    switch (step) {
    case Step::Waiting:
        m_waitingSince = m_runtime.now();
        record(Event::Type::Waiting, resource);
        break;
    case Step::Conflict:
        record(Event::Type::Conflict, resource);
        break;
    case Step::NoAnswer:
        record(Event::Type::NoAnswer, resource);
        if (m_shared.scenario.lock.acquire == lock::Acquire::OneScript) {
            record(Event::Type::Unsure, resource);
        }
        break;
    case Step::Granted:
        ++m_locksHeld;
        record(Event::Type::Granted, resource, (m_runtime.now() - m_waitingSince).count(), lock.fence());
        break;
    case Step::GaveUp:
        record(Event::Type::GaveUp, resource);
        break;
    case Step::Leaving:
        --m_locksHeld;
        record(Event::Type::Leaving, resource);
        break;
    }
}

Task<> Actor::afterSetnx() {
    co_await pass(Point::AfterSetnx);
}

/// Yields if a fault is about to strike, so that it does so here.
Wait Actor::pass(Point point) {
    const bool struck = m_shared.passes && m_shared.passes(m_sender.client, m_resource, point);
    return {nullptr, Time::zero(), !struck};
}

Future<Reply> Actor::send(int server, Command&& command) {
    return m_shared.network.send(m_sender, server, std::move(command));
}

void Actor::record(Event::Type type, int resource, std::int64_t value, std::int64_t version) {
    m_shared.history.record({.type = type,
                             .client = m_sender.client,
                             .resource = resource,
                             .operation = m_sender.operation,
                             .value = value,
                             .version = version});
}

} // namespace lockscope::sim
