#pragma once

#include "core/monitor/output/recording.h"
#include "core/monitor/update.h"

#include <unordered_set>

namespace lockscope::monitor {

class Chronicle;

/// Plays a recording into whatever shows a Monitor's updates.
class Replay {
public:
    explicit Replay(Recording recording);
    Q_DISABLE_COPY_MOVE(Replay)
    ~Replay();

    const Recording& recording() const { return m_recording; }

    /// The changes from the previous position to the table at `time`, which is then "now" for countdowns and for
    /// explain(). Going back gives a reset. The update has no events.
    Update seek(WallTime time);
    /// Later seeks deliver this key's Details.
    void follow(std::optional<std::string> key) { m_followed = std::move(key); }

private:
    void rewind();
    void play(const Event& event, Update& update);
    void ripenProblems(Update& update);
    void put(const std::string& key, RowPtr row, Update& update);

    Recording m_recording;
    size_t m_played = 0;
    WallTime m_position = WallTime::max();
    std::unordered_map<std::string, RowPtr> m_rows;
    std::unordered_set<std::string> m_worrying; ///< The keys whose states are not problems yet.
    std::unique_ptr<Chronicle> m_chronicle;
    Status m_status;
    std::optional<std::string> m_followed;
};

} // namespace lockscope::monitor
