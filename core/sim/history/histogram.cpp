#include "core/sim/history/histogram.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace lockscope::sim {
namespace {

// A value is binned by its leading eight bits, so each doubling has 128 bins.
constexpr int leadingBits = 8;
constexpr size_t binsPerDoubling = 128;

size_t binOf(std::uint64_t value) {
    const int shift = std::max(0, static_cast<int>(std::bit_width(value)) - leadingBits);
    return shift * binsPerDoubling + (value >> shift);
}

Duration middleOf(size_t bin) {
    const size_t shift = std::max<size_t>(bin / binsPerDoubling, 1) - 1;
    return Duration(((bin - shift * binsPerDoubling) << shift) + (size_t(1) << shift) / 2);
}

} // namespace

void Histogram::add(Duration duration) {
    const size_t bin = binOf(duration.count());
    if (bin >= m_bins.size()) {
        m_bins.resize(bin + 1);
    }
    ++m_bins[bin];
    ++m_count;
    m_totalUs += static_cast<double>(duration.count());
    m_min = std::min(m_min, duration);
    m_max = std::max(m_max, duration);
}

void Histogram::clear() {
    m_bins.clear();
    m_count = 0;
    m_totalUs = 0;
    m_min = Duration::max();
    m_max = {};
}

Duration Histogram::percentile(double share) const {
    auto rank = static_cast<std::int64_t>(std::ceil(share * static_cast<double>(m_count)));
    for (size_t bin = binOf(m_min.count()); bin < m_bins.size(); ++bin) {
        rank -= m_bins[bin];
        if (rank <= 0) {
            return std::clamp(middleOf(bin), m_min, m_max);
        }
    }
    return m_max;
}

Duration Histogram::mean() const {
    return Duration(m_count == 0 ? 0 : std::llround(m_totalUs / static_cast<double>(m_count)));
}

} // namespace lockscope::sim
