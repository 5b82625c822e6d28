#pragma once

#include <functional>

namespace lockscope::ui {

/// Whether the desktop is dark. `onChange` hears of later changes. Call it before changing the application's palette.
bool followSystemAppearance(std::function<void(bool dark)> onChange);

} // namespace lockscope::ui
