#pragma once

#include "core/runtime/task.h"

#include <atomic>

namespace lockscope::cli {

/// From this call on, the first Ctrl-C or SIGTERM sets the flag and lets the command clean up; a second ends the
/// program.
const std::atomic<bool>& catchInterrupt();

/// Calls catchInterrupt, and ends when the flag is set.
Task<> untilInterrupted();

} // namespace lockscope::cli
