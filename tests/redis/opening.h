#pragma once

#include "tests/support/client.h"
#include "tests/support/test.h"

namespace lockscope::test {

/// Why the target cannot be opened, or an empty string.
inline QString failureToOpen(const redis::Target& target) {
    RealScheduler scheduler;
    return messageOf([&] { scheduler.run(redis::openGroup(scheduler.runtime(), target)); });
}

} // namespace lockscope::test
