#pragma once

#include "core/redis/deployment.h"

namespace lockscope::monitor {

/// What redis::openGroup returns: one deployment, or the masters of a Redlock group.
using Group = std::vector<std::unique_ptr<redis::Deployment>>;

} // namespace lockscope::monitor
