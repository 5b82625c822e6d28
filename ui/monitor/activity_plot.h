#pragma once

#include "ui/plots/time_plot.h"

namespace lockscope::ui {

class LockSource;

/// How many locks were acquired, released and left to expire in each of the last seconds.
class ActivityPlot : public TimePlot {
    Q_OBJECT
public:
    enum Series { Acquired, Released, Expired, Gone };

    explicit ActivityPlot(const LockSource& source);
};

} // namespace lockscope::ui
