#include "core/monitor/release/releaser.h"

#include "core/base/text.h"
#include "core/monitor/release/audit_record.h"
#include "core/monitor/release/remover.h"
#include "core/runtime/together.h"

#include <QObject>
#include <algorithm>
#include <numeric>

namespace lockscope::monitor {
namespace {

constexpr size_t releasesPerBatch = 500;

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
    return std::move((*std::ranges::max_element(members, {}, weight))[index]);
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
    std::vector<ReleaseRequest> requests{std::move(request)};
    std::vector<ReleaseOutcome> outcomes = co_await releaseBatch(std::move(requests));
    co_return std::move(outcomes.front());
}

Task<> Releaser::releaseAll(std::vector<ReleaseRequest> requests, Progress progress) {
    for (size_t first = 0; first < requests.size(); first += releasesPerBatch) {
        const auto start = std::make_move_iterator(requests.begin()) + first;
        std::vector<ReleaseRequest> batch(start, start + std::min(releasesPerBatch, requests.size() - first));
        const std::vector<ReleaseOutcome> outcomes = co_await releaseBatch(std::move(batch));
        if (!progress(outcomes)) {
            break;
        }
    }
}

Task<std::vector<std::vector<Attempt>>> Releaser::planEverywhere(const std::vector<ReleaseRequest>& requests) {
    std::vector<std::vector<Attempt>> attempts(m_members.size());
    std::vector<Task<>> tasks;
    tasks.reserve(m_members.size());
    for (size_t member = 0; member < m_members.size(); ++member) {
        tasks.push_back(storeResult(m_members[member]->plan(requests), attempts[member]));
    }
    co_await allOf(m_runtime, std::move(tasks));
    co_return attempts;
}

Task<std::vector<ReleaseOutcome>> Releaser::releaseBatch(std::vector<ReleaseRequest> requests) {
    requireWritable();
    std::vector<std::vector<Attempt>> members = co_await planEverywhere(requests);
    std::vector<ReleaseOutcome> outcomes(requests.size());
    std::string records;
    for (size_t index = 0; index < requests.size(); ++index) {
        outcomes[index].key = requests[index].key;
        outcomes[index].auditId = m_runtime.random().hex(16);
        std::vector<const Attempt*> attempts(members.size());
        std::ranges::transform(members, attempts.begin(), [index](const auto& member) { return &member[index]; });
        records += intentRecord(outcomes[index].auditId, m_group.front()->target(), attempts);
    }
    try {
        m_log.append(records);
    } catch (const Error& error) {
        throw Error(error.message() + ' ' + QObject::tr("No lock is released without a record."));
    }

    std::vector<Task<>> tasks;
    tasks.reserve(members.size());
    for (size_t member = 0; member < members.size(); ++member) {
        tasks.push_back(m_members[member]->carryOut(members[member]));
    }
    co_await allOf(m_runtime, std::move(tasks));

    records.clear();
    for (size_t index = 0; index < requests.size(); ++index) {
        for (std::vector<Attempt>& member : members) {
            outcomes[index].nodes.push_back(std::move(member[index].outcome));
        }
        summarise(outcomes[index]);
        records += resultRecord(outcomes[index]);
    }
    try {
        m_log.append(records);
    } catch (const Error& error) {
        for (ReleaseOutcome& outcome : outcomes) {
            outcome.partial = outcome.result == ReleaseResult::Released;
            outcome.message += ' ' + error.message();
        }
    }
    co_await findNextHolders(requests, outcomes);
    co_return outcomes;
}

Task<> Releaser::findNextHolders(const std::vector<ReleaseRequest>& requests, std::vector<ReleaseOutcome>& outcomes) {
    const Time start = m_runtime.now();
    std::vector<size_t> open(requests.size());
    std::iota(open.begin(), open.end(), 0);
    std::erase_if(open, [&](size_t index) { return outcomes[index].result == ReleaseResult::Failed; });
    while (!open.empty()) {
        std::vector<std::string> keys(open.size());
        std::ranges::transform(open, keys.begin(), [&](size_t index) { return requests[index].key; });
        std::vector<Reading> readings = co_await look(std::move(keys));
        for (size_t place = 0; place < open.size(); ++place) {
            if (Reading& reading = readings[place]; reading.verdict == Verdict::Lock && !reading.lock.holders.empty()) {
                outcomes[open[place]].next = std::move(reading.lock);
            }
        }
        std::erase_if(open, [&](size_t index) {
            return outcomes[index].next || outcomes[index].result != ReleaseResult::Released ||
                   m_runtime.now() >= start + requests[index].linger;
        });
        if (!open.empty()) {
            co_await m_runtime.sleep(10ms);
        }
    }
}

} // namespace lockscope::monitor
