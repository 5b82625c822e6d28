#pragma once

#include "core/monitor/release/attempt.h"

namespace lockscope::monitor {

/// A line of the audit log with all that the attempts, one for each member of a group, are about to remove.
std::string intentRecord(const std::string& id, const redis::Target& target,
                         const std::vector<const Attempt*>& attempts);

std::string resultRecord(const ReleaseOutcome& outcome);

} // namespace lockscope::monitor
