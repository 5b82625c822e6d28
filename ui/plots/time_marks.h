#pragma once

#include "ui/plots/time_axis.h"

#include <QWidget>
#include <vector>

class QPainter;

namespace lockscope::ui {

/// Something that happened at a moment or over a stretch, such as a fault.
struct TimeMark {
    double from = 0;
    double to = 0;
    QString label;
};

/// Where `view` lies across a widget. The margins are the same everywhere, so that stacked plots line up.
TimeScale scaleAcross(const QWidget& widget, TimeRange view);

/// For the labels of an axis.
QFont smallerFont(QFont font);

/// A flag at the top of `area` for each mark, and its stretch shaded while there are few enough to tell apart.
void drawMarks(QPainter& painter, const std::vector<TimeMark>& marks, const TimeScale& scale, const QRect& area);

/// The mark that starts within a few pixels of `time`, or null. `marks` are in order of their start.
const TimeMark* markNear(const std::vector<TimeMark>& marks, const TimeScale& scale, double time);

} // namespace lockscope::ui
