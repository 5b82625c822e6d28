#pragma once

#include "app/cli/subcommand.h"

#include <functional>

namespace lockscope::cli {

/// Throws if a write to stdout has failed.
void checkOutput();

/// Runs a command that calls checkOutput as it prints. A reader that has seen enough, such as `head`, ends it quietly.
ExitStatus whileOutputIsRead(const std::function<ExitStatus()>& command);

} // namespace lockscope::cli
