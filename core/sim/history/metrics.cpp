#include "core/sim/history/metrics.h"

#include <algorithm>

namespace lockscope::sim {
namespace {

constexpr size_t mostFaultMarks = 1000;

/// 1, 2 or 5 times a power of ten.
Duration sliceWidth(const Scenario& scenario) {
    const Duration least = std::max(scenario.duration / 400, (scenario.duration + scenario.drain) / 4000);
    for (Duration decade = 10us;; decade *= 10) {
        for (const int digit : {1, 2, 5}) {
            if (digit * decade >= least) {
                return digit * decade;
            }
        }
    }
}

void setWaits(Series::Slice& slice, const Histogram& waits) {
    slice.waitP50 = waits.percentile(0.5);
    slice.waitP99 = waits.percentile(0.99);
}

} // namespace

Metrics::Metrics(const Scenario& scenario)
    : m_buyersComeOnce(!scenario.workload.arrivals.empty()),
      m_clients(m_buyersComeOnce ? 0 : scenario.workload.clients) {
    m_series.width = sliceWidth(scenario);
}

void Metrics::consume(const Event& event) {
    switch (event.type) {
    case Event::Type::Began:
        ++m_operations;
        break;
    case Event::Type::Waiting:
        tallyOf(event.client).asked = tallyOf(event.client).waiting = true;
        break;
    case Event::Type::Conflict:
        ++m_result.attempts;
        ++m_result.conflicts;
        ++sliceAt(event.at).conflicts;
        break;
    case Event::Type::NoAnswer:
        ++m_result.attempts;
        break;
    case Event::Type::Granted:
        ++m_result.attempts;
        ++m_result.acquired;
        ++sliceAt(event.at).acquired;
        ++tallyOf(event.client).grants;
        tallyOf(event.client).waiting = false;
        m_waits.add(Duration(event.value));
        m_sliceWaits.add(Duration(event.value));
        break;
    case Event::Type::GaveUp:
        tallyOf(event.client).waiting = false;
        break;
    case Event::Type::Ended:
        countEnding(event);
        break;
    case Event::Type::Sold:
        ++m_result.sold;
        break;
    case Event::Type::Expired:
        ++m_result.expirations;
        ++sliceAt(event.at).expirations;
        break;
    case Event::Type::Struck:
        if (++m_result.faults <= static_cast<std::int64_t>(mostFaultMarks)) {
            m_series.faults.push_back(event);
        }
        [[fallthrough]];
    case Event::Type::Caught:
        if (event.fault == FaultKind::Crash) {
            tallyOf(event.client).waiting = false;
        }
        break;
    default:
        break;
    }
}

void Metrics::countEnding(const Event& event) {
    switch (static_cast<Event::Ending>(event.value)) {
    case Event::Ending::Completed:
        ++m_result.completed;
        ++sliceAt(event.at).completed;
        break;
    case Event::Ending::Rejected:
        ++m_result.rejected;
        break;
    case Event::Ending::GaveUp:
        ++m_result.gaveUp;
        break;
    case Event::Ending::Failed:
        ++m_result.failed;
        break;
    }
}

Result Metrics::result() const {
    Result result = m_result;
    result.wait = {m_waits.mean(), m_waits.percentile(0.5), m_waits.percentile(0.99), m_waits.max()};
    double squares = 0;
    for (const ClientTally& client : m_clients) {
        result.stillWaiting += client.waiting ? 1 : 0;
        result.starved += client.asked && client.grants == 0 ? 1 : 0;
        squares += static_cast<double>(client.grants) * static_cast<double>(client.grants);
    }
    if (m_buyersComeOnce) {
        // Each buyer is a client with one turn or none, and Jain's index is then the share that had one.
        result.starved = result.gaveUp + result.stillWaiting;
        result.fairness =
            1 - static_cast<double>(result.starved) / static_cast<double>(std::max<std::int64_t>(m_operations, 1));
    } else if (squares > 0) {
        const auto total = static_cast<double>(result.acquired);
        result.fairness = total * total / (static_cast<double>(m_clients.size()) * squares);
    }
    return result;
}

Series Metrics::series(Time now) const {
    Series series = m_series;
    if (!series.slices.empty()) {
        setWaits(series.slices.back(), m_sliceWaits);
    }
    series.slices.resize(std::max<size_t>(series.slices.size(), (now + series.width - 1us) / series.width));
    return series;
}

Series::Slice& Metrics::sliceAt(Time at) {
    if (at >= m_sliceEnd) {
        if (!m_series.slices.empty()) {
            setWaits(m_series.slices.back(), m_sliceWaits);
            m_sliceWaits.clear();
        }
        const auto count = at / m_series.width + 1;
        m_series.slices.resize(count);
        m_sliceEnd = count * m_series.width;
    }
    return m_series.slices.back();
}

Metrics::ClientTally& Metrics::tallyOf(int client) {
    if (static_cast<size_t>(client) >= m_clients.size()) {
        m_clients.resize(client + 1);
    }
    return m_clients[client];
}

} // namespace lockscope::sim
