#pragma once

#include "core/redis/target.h"

namespace lockscope::saved {

/// Gives the target the read-only and production marks, and the name, of any saved connection to one of its servers:
/// now, by its address, and again in redis::openGroup, by what the servers say of themselves. Throws InputError.
void inheritMarks(redis::Target& target);

/// For a saved connection: one with a mark of its own keeps just that, so a server can have one connection for
/// watching and another for releasing.
void inheritMarksUnlessMarked(redis::Target& target);

} // namespace lockscope::saved
