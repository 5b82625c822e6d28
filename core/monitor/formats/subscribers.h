#pragma once

#include "core/redis/deployment.h"

namespace lockscope::monitor {

/// The subscribers of each channel, plain and sharded, summed over the nodes. Nothing if a node does not tell.
Task<std::optional<std::vector<std::int64_t>>> countSubscribers(redis::Deployment& deployment,
                                                                std::vector<std::string> channels);

} // namespace lockscope::monitor
