#pragma once

#include "core/monitor/output/recorder.h"
#include "core/monitor/table/chronicle.h"

namespace lockscope::monitor {

/// Where a monitor's news gathers: for the next update, for the statistics and for the recording.
class Journal {
public:
    void setRow(const RowPtr& before, RowPtr after);
    /// An event is never dated before the one ahead of it.
    void add(Event event);

    /// Also writes out the recording.
    Update take();

    Update pending;
    Chronicle chronicle;
    std::shared_ptr<Recorder> recorder;

private:
    WallTime m_latest;
};

bool isEmpty(const Update& update);

} // namespace lockscope::monitor
