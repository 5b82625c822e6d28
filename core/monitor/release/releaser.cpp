#include "core/monitor/release/releaser.h"

#include "core/base/text.h"
#include "core/monitor/release/audit_record.h"
#include "core/monitor/release/remover.h"
#include "core/runtime/together.h"

#include <QObject>
#include <algorithm>

namespace lockscope::monitor {
namespace {

constexpr size_t releasesPerBatch = 1000;

/// Of the members' readings of one key, the one that tells most.
Reading mostTelling(std::vector<std::vector<Reading>>& members, size_t index) {
    const auto weight = [&](const std::vector<Reading>& member) -> std::int64_t {
        const Reading& reading = member[index];
        if (reading.verdict != Verdict::Lock) {
            return reading.verdict == Verdict::NotALock ? 0 : reading.verdict == Verdict::Gone ? -2 : -1;
        }
        return std::ranges::count_if(members, [&](const std::vector<Reading>& other) {
            return other[index].verdict == Verdict::Lock && other[index].lock.sameHolders(reading.lock);
        });
    };
    std::vector<Reading>& best = *std::ranges::max_element(members, {}, weight);
    const auto silent =
        std::ranges::count_if(members, [index](const auto& member) { return member[index].verdict > Verdict::Gone; });
    best[index].outvoted = 2 * (weight(best) + silent) <= std::ssize(members);
    return std::move(best[index]);
}

void summarise(ReleaseOutcome& outcome) {
    const NodeOutcome& first = *std::ranges::min_element(outcome.nodes, {}, &NodeOutcome::result);
    outcome.result = first.result;
    outcome.message = first.message;
    QStringList troubles;
    for (const NodeOutcome& node : outcome.nodes) {
        if (node.wokeWaiters) {
            outcome.wokeWaiters = outcome.wokeWaiters.value_or(true) && *node.wokeWaiters;
        }
        if (node.partial || node.result == ReleaseResult::Failed || node.result == ReleaseResult::Unknown) {
            troubles << toQString(node.node) + ": " + node.message;
        }
    }
    const auto released = std::ranges::count(outcome.nodes, ReleaseResult::Released, &NodeOutcome::result);
    outcome.partial = released > 0 && !troubles.isEmpty();
    if (released > 0 && outcome.nodes.size() > 1) {
        troubles.prepend(QObject::tr("Released on %1 of %2 servers.").arg(released).arg(outcome.nodes.size()));
    }
    if (!troubles.isEmpty() && outcome.nodes.size() > 1) {
        outcome.message = troubles.join(' ');
    }
}

} // namespace

Releaser::Releaser(Runtime& runtime, const Group& group, const Catalogue& catalogue, AuditLog log)
    : m_runtime(runtime), m_group(group), m_log(std::move(log)) {
    for (const auto& deployment : group) {
        m_members.push_back(std::make_unique<Remover>(runtime, *deployment, catalogue));
    }
}

Releaser::~Releaser() = default;

void Releaser::requireWritable() const {
    for (const auto& deployment : m_group) {
        if (deployment->target().readOnly) {
            throw ServerError(QObject::tr("The connection to %1 is read-only, so nothing can be released through it.")
                                  .arg(m_group.front()->target().label()));
        }
    }
}

Task<std::vector<std::vector<Reading>>> Releaser::readEverywhere(std::vector<std::string> keys) {
    std::vector<std::vector<Reading>> readings(m_members.size());
    std::vector<Task<>> tasks;
    tasks.reserve(m_members.size());
    for (size_t member = 0; member < m_members.size(); ++member) {
        tasks.push_back(storeResult(m_members[member]->read(keys), readings[member]));
    }
    co_await allOf(m_runtime, std::move(tasks));
    co_return readings;
}

Task<std::vector<Reading>> Releaser::look(std::vector<std::string> keys) {
    std::vector<Reading> best;
    best.reserve(keys.size());
    for (size_t first = 0; first < keys.size(); first += releasesPerBatch) {
        const size_t count = std::min(releasesPerBatch, keys.size() - first);
        std::vector<std::string> batch(keys.begin() + first, keys.begin() + first + count);
        auto members = co_await readEverywhere(std::move(batch));
        for (size_t index = 0; index < count; ++index) {
            best.push_back(mostTelling(members, index));
        }
    }
    co_return best;
}

Task<> Releaser::witness(ReleaseRequest& request) {
    const std::vector<std::string> key{request.key};
    while (!request.seenRetaken) {
        const auto members = co_await readEverywhere(key);
        const auto stillHeld = [&request](const std::vector<Reading>& member) {
            return member.front().verdict == Verdict::Lock && showsAnyOf(member.front().lock, request.owners);
        };
        const auto answered = [](const std::vector<Reading>& member) {
            return member.front().verdict <= Verdict::Gone;
        };
        if (std::ranges::any_of(members, answered) && std::ranges::none_of(members, stillHeld)) {
            request.seenRetaken = true;
        }
        co_await m_runtime.sleep(25ms);
    }
    co_await Runtime::sleepUntil(never);
}

Task<ReleaseOutcome> Releaser::release(ReleaseRequest request) {
    requireWritable();
    const std::span<const ReleaseRequest> one(&request, 1);
    Attempts attempts = co_await plan(one);
    std::vector<ReleaseOutcome> outcomes = co_await carryOut(std::move(attempts));
    co_await findNextHolder(outcomes.front(), request.linger);
    co_return std::move(outcomes.front());
}

Task<> Releaser::releaseAll(std::vector<ReleaseRequest> requests, Progress progress) {
    requireWritable();
    std::span<const ReleaseRequest> unread(requests);
    const auto nextBatch = [&unread] {
        const auto batch = unread.first(std::min(releasesPerBatch, unread.size()));
        unread = unread.subspan(batch.size());
        return batch;
    };
    Attempts planned = co_await plan(nextBatch());
    std::vector<ReleaseOutcome> outcomes;
    while (!planned.front().empty()) {
        // Reading the next batch meanwhile keeps both the server and this thread busy.
        std::vector<Task<>> tasks;
        tasks.push_back(storeResult(carryOut(std::exchange(planned, {})), outcomes));
        tasks.push_back(storeResult(plan(nextBatch()), planned));
        co_await allOf(m_runtime, std::move(tasks));
        if (!progress(outcomes)) {
            break;
        }
    }
}

Task<Releaser::Attempts> Releaser::plan(std::span<const ReleaseRequest> requests) {
    Attempts attempts(m_members.size());
    std::vector<Task<>> tasks;
    for (size_t member = 0; member < m_members.size() && !requests.empty(); ++member) {
        tasks.push_back(storeResult(m_members[member]->plan(requests), attempts[member]));
    }
    co_await allOf(m_runtime, std::move(tasks));
    co_return attempts;
}

Task<std::vector<ReleaseOutcome>> Releaser::carryOut(Attempts members) {
    std::vector<ReleaseOutcome> outcomes(members.front().size());
    AuditRecords records(m_group.front()->target());
    std::vector<const Attempt*> attempts(members.size());
    for (size_t index = 0; index < outcomes.size(); ++index) {
        std::ranges::transform(members, attempts.begin(), [index](const auto& member) { return &member[index]; });
        outcomes[index].key = attempts.front()->request->key;
        outcomes[index].auditId = m_runtime.random().hex(16);
        records.addIntent(outcomes[index].auditId, attempts);
    }
    try {
        m_log.append(records.take());
    } catch (const Error& error) {
        throw Error(error.message() + ' ' + QObject::tr("No lock is released without a record."));
    }

    std::vector<Task<>> tasks;
    tasks.reserve(members.size());
    for (size_t member = 0; member < members.size(); ++member) {
        tasks.push_back(m_members[member]->carryOut(members[member]));
    }
    co_await allOf(m_runtime, std::move(tasks));

    for (size_t index = 0; index < outcomes.size(); ++index) {
        for (std::vector<Attempt>& member : members) {
            outcomes[index].nodes.push_back(std::move(member[index].outcome));
        }
        summarise(outcomes[index]);
        records.addResult(outcomes[index]);
    }
    try {
        m_log.append(records.take());
    } catch (const Error& error) {
        for (ReleaseOutcome& outcome : outcomes) {
            outcome.partial = outcome.result == ReleaseResult::Released;
            outcome.message += ' ' + error.message();
        }
    }
    co_return outcomes;
}

Task<> Releaser::findNextHolder(ReleaseOutcome& outcome, Duration linger) {
    const Time deadline = m_runtime.now() + linger;
    const std::vector<std::string> key{outcome.key};
    while (outcome.result != ReleaseResult::Failed) {
        std::vector<Reading> readings = co_await look(key);
        if (Reading& reading = readings.front(); reading.verdict == Verdict::Lock && !reading.lock.holders.empty()) {
            outcome.next = std::move(reading.lock);
        }
        if (outcome.next || outcome.result != ReleaseResult::Released || m_runtime.now() >= deadline) {
            break;
        }
        co_await m_runtime.sleep(10ms);
    }
}

} // namespace lockscope::monitor
