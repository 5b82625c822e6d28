#pragma once

#include "core/monitor/formats/companions.h"

namespace lockscope::monitor {

Task<> untilAnswered(std::vector<Future<Reply>>& replies);

/// Reads the other keys of a batch of locks, pipelined.
Task<> readCompanions(redis::Deployment& deployment, std::vector<Companions>& batch);

/// Counts their subscribers. `mayAsk` runs only if there is a channel to ask about.
Task<> countWaiters(redis::Deployment& deployment, std::vector<Companions>& batch, Task<bool> mayAsk);

} // namespace lockscope::monitor
