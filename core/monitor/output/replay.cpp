#include "core/monitor/output/replay.h"

#include "core/monitor/table/chronicle.h"
#include "core/monitor/table/diagnosis.h"

#include <QObject>

namespace lockscope::monitor {

Replay::Replay(Recording recording) : m_recording(std::move(recording)) {}

Replay::~Replay() = default;

Update Replay::seek(WallTime time) {
    Update update{.reset = time < m_position};
    if (update.reset) {
        rewind();
    }
    m_position = time;
    m_chronicle->follow(m_followed);
    const std::vector<Event>& events = m_recording.events;
    for (; m_played < events.size() && events[m_played].at <= time; ++m_played) {
        play(events[m_played], update);
    }
    ripenProblems(update);

    m_chronicle->fillCounts(m_status);
    update.status = m_status;
    update.activity = m_chronicle->takeActivity(time);
    update.families = m_chronicle->families(time);
    if (m_followed) {
        const auto row = m_rows.find(*m_followed);
        update.details = m_chronicle->details(row == m_rows.end() ? nullptr : row->second.get(), time);
    }
    return update;
}

void Replay::rewind() {
    m_played = 0;
    m_rows.clear();
    m_worrying.clear();
    m_chronicle = std::make_unique<Chronicle>();
    m_status = {.phase = Status::Phase::Scanning};
}

void Replay::play(const Event& event, Update& update) {
    m_chronicle->add(event);
    if (event.setsRow() || event.removesRow()) {
        put(event.row->lock.key, event.setsRow() ? event.row : nullptr, update);
    } else if (event.kind == Event::Kind::Ready) {
        m_status = {.phase = Status::Phase::Ready, .coverage = 1, .roundTrip = event.roundTrip};
        if (!event.reason.isEmpty()) {
            m_status.notices = {{Notice::Kind::Partial, event.reason}};
        }
    } else if (event.kind == Event::Kind::Stale) {
        m_status.phase = Status::Phase::Stale;
        m_status.notices = {{Notice::Kind::Stale, QObject::tr("The locks are as last seen, at %1. %2")
                                                      .arg(describeClockTime(event.at, event.at), event.reason)}};
    }
}

/// A state that lasts becomes a problem with no event of its own.
void Replay::ripenProblems(Update& update) {
    if (m_status.phase == Status::Phase::Stale) {
        return;
    }
    std::vector<Row> ripe;
    for (const std::string& key : m_worrying) {
        if (const Row& row = *m_rows.at(key); becomesProblemAt(row) <= m_position) {
            ripe.emplace_back(row).problem = true;
        }
    }
    for (const Row& row : ripe) {
        put(row.lock.key, std::make_shared<const Row>(row), update);
    }
}

void Replay::put(const std::string& key, RowPtr row, Update& update) {
    RowPtr& place = m_rows[key];
    if (place || row) {
        m_chronicle->count(place.get(), row.get());
    }
    if (row && becomesProblemAt(*row) != WallTime::max()) {
        m_worrying.insert(key);
    } else {
        m_worrying.erase(key);
    }
    if (!row && update.reset) {
        update.rows.erase(key);
    } else {
        update.rows[key] = row;
    }
    place = std::move(row);
    if (!place) {
        m_rows.erase(key);
    }
}

} // namespace lockscope::monitor
