#pragma once

#include "core/base/duration.h"
#include "core/runtime/random.h"

namespace lockscope::lock {

/// A fixed duration, or the distribution that one is drawn from.
struct RandomDuration {
    enum class Shape { Fixed, Exponential, Uniform, Lognormal };

    Shape shape = Shape::Fixed;
    Duration first{};  ///< The value, the mean, the low end or the median.
    Duration second{}; ///< The high end or the 99th percentile.

    static RandomDuration fixed(Duration value) { return {Shape::Fixed, value}; }
    static RandomDuration exponential(Duration mean) { return {Shape::Exponential, mean}; }
    static RandomDuration uniform(Duration low, Duration high) { return {Shape::Uniform, low, high}; }
    static RandomDuration lognormal(Duration median, Duration p99) { return {Shape::Lognormal, median, p99}; }

    /// Reads "10ms", "exp(10ms)", "uniform(5ms, 15ms)" and "lognormal(10ms, 200ms)". Throws InputError.
    static RandomDuration parse(std::string_view text);
    std::string toString() const;

    Duration draw(Random& random) const;
    bool alwaysZero() const { return first == 0us && second == 0us; }

    bool operator==(const RandomDuration&) const = default;
};

} // namespace lockscope::lock
