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

/// Adds `later` to an update that has not been taken yet.
class Mailbag {
public:
    /// Past this many waiting events, only each key's first and latest are kept.
    static constexpr size_t mostEvents = 100'000;

    void add(Update later);
    Update take();

private:
    void thinEvents();

    Update m_update;
    size_t m_eventsWhenThinned = 0;
};

bool isEmpty(const Update& update);

} // namespace lockscope::monitor
