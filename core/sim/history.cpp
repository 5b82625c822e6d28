#include "core/sim/history.h"

namespace lockscope::sim {
namespace {

std::uint64_t mixedWith(std::uint64_t hash, const Event& event) {
    std::uint64_t fields = 0;
    for (const std::int64_t field : {event.at.count(), std::int64_t(event.type), std::int64_t(event.client),
                                     std::int64_t(event.resource), event.value, event.version}) {
        fields = fields * 0x100000001b3 + static_cast<std::uint64_t>(field);
    }
    return Random(hash ^ fields).next();
}

} // namespace

History::History(const Scheduler& scheduler, const Scenario& scenario, Keep keep)
    : m_scheduler(scheduler),
      m_origin(scheduler.now()),
      m_checker(scenario.workload.initial),
      m_metrics(scenario),
      m_recorder(keep) {}

void History::record(Event event) {
    event.at = now();
    m_hash = mixedWith(m_hash, event);
    m_checker.consume(event);
    m_metrics.consume(event);
    m_recorder.consume(event);
    if (listener != nullptr) {
        listener->push_back(event);
    }
}

Report History::report(Time until) const {
    Report report{until, m_metrics.result(), m_metrics.series(until), m_checker.violations()};
    Result& result = report.result;
    result.overlap = m_checker.count(Violation::Kind::Overlap);
    result.foreignRelease = m_checker.count(Violation::Kind::ForeignRelease);
    result.lostUpdate = m_checker.count(Violation::Kind::LostUpdate);
    result.oversold = m_checker.count(Violation::Kind::Oversold);
    result.duplicate = m_checker.count(Violation::Kind::Duplicate);
    result.stuck = m_checker.count(Violation::Kind::Stuck);
    return report;
}

} // namespace lockscope::sim
