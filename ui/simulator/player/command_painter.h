#pragma once

#include "ui/simulator/player/command_log.h"
#include "ui/simulator/player/timeline_layout.h"

class QPainter;

namespace lockscope::ui {

/// "SET lock:1 … → OK".
QString describeCommand(const sim::Timeline::Message& message);

/// Lines from each client in view to the server and back, which belong under the lanes.
void drawCommandPaths(QPainter& painter, CommandLog::Messages messages, const TimelineLayout& layout);

/// A tick on the lane for each command, with as much of its text as there is room for.
void drawCommandLabels(QPainter& painter, CommandLog::Messages messages, const TimelineLayout& layout);

} // namespace lockscope::ui
