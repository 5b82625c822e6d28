#pragma once

#include "core/base/duration.h"

#include <vector>

namespace lockscope::sim {

/// Percentiles of any number of durations, within 0.4%, in a few kilobytes.
class Histogram {
public:
    void add(Duration duration);
    void clear();

    /// These are 0 when it is empty.
    Duration percentile(double share) const;
    Duration mean() const;
    Duration max() const { return m_max; }

private:
    std::vector<std::int64_t> m_bins;
    std::int64_t m_count = 0;
    double m_totalUs = 0;
    Duration m_min = Duration::max();
    Duration m_max{};
};

} // namespace lockscope::sim
