#pragma once

#include <functional>

class QWidget;

namespace lockscope::ui {

class TimeAxis;

/// Buttons that zoom a time axis around the moment that `anchor` gives.
QWidget* zoomButtons(TimeAxis* axis, const std::function<double()>& anchor);

} // namespace lockscope::ui
