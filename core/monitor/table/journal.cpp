#include "core/monitor/table/journal.h"

#include <algorithm>

namespace lockscope::monitor {

void Journal::setRow(const RowPtr& before, RowPtr after) {
    chronicle.count(before.get(), after.get());
    const std::string& key = (after ? after : before)->lock.key;
    pending.rows[key] = std::move(after);
}

void Journal::add(Event event) {
    m_latest = event.at = std::max(event.at, m_latest);
    chronicle.add(event);
    if (recorder) {
        recorder->write(event);
    }
    pending.events.push_back(std::move(event));
}

Update Journal::take() {
    if (recorder) {
        recorder->flush();
    }
    return std::exchange(pending, {});
}

bool isEmpty(const Update& update) {
    return update.rows.empty() && update.events.empty() && update.activity.empty() && !update.status &&
           !update.families && !update.details && !update.lookup;
}

} // namespace lockscope::monitor
