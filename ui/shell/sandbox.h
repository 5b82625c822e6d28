#pragma once

#include <functional>

namespace lockscope::ui {

class MonitorView;

/// Offers a newcomer two things to try, above the sandbox's locks.
void offerFirstSteps(MonitorView& view, const std::function<void()>& showFailingLock);

} // namespace lockscope::ui
