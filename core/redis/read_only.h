#pragma once

#include "core/runtime/command.h"

namespace lockscope::redis {

/// Whether a read-only connection may send the command. Anything not known to be harmless is refused.
bool onlyReads(const Command& command);

} // namespace lockscope::redis
