#pragma once

#include "core/fit/observation.h"
#include "core/lock/random_duration.h"

namespace lockscope::fit {

/// The distribution that best explains the holds, allowing for those that were cut short. At least one was released.
lock::RandomDuration fitWork(std::vector<Hold> holds);

/// The duration that this share of the draws stays within.
Duration quantileOf(const lock::RandomDuration& work, double share);
Duration meanOf(const lock::RandomDuration& work);

/// To this many significant digits.
Duration roundedTo(int digits, Duration duration);
Duration roundedUpTo(int digits, Duration duration);

} // namespace lockscope::fit
