#include "core/monitor/output/recording.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/monitor/output/event_parser.h"

#include <QFile>
#include <QTextStream>
#include <unordered_map>

namespace lockscope::monitor {
namespace {

constexpr qint64 longestRecordedLine = 4 << 20;

/// Gives an event what the earlier ones imply.
class EventLinker {
public:
    void link(Event& event) {
        m_latest = event.at = std::max(event.at, m_latest);
        if (event.removesRow()) {
            m_rows.erase(event.row->lock.key);
        } else if (event.setsRow()) {
            RowPtr before = std::exchange(m_rows[event.row->lock.key], event.row);
            event.previous = event.kind == Event::Kind::OwnerChanged ? std::move(before) : nullptr;
        }
    }

private:
    WallTime m_latest;
    std::unordered_map<std::string, RowPtr> m_rows;
};

} // namespace

Recording readRecording(const QString& path, const std::atomic<bool>* stop) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw InputError(QObject::tr("Cannot read %1: %2").arg(path, file.errorString()));
    }
    Recording recording;
    EventLinker linker;
    QTextStream stream(&file);
    QString line;
    for (qint64 number = 1; stream.readLineInto(&line, longestRecordedLine); ++number) {
        if (stop != nullptr && *stop) {
            throw Error("Reading was stopped."); // Whoever stopped it no longer shows its errors.
        }
        try {
            if (line.size() >= longestRecordedLine) {
                throw InputError(QObject::tr("it is longer than the limit of 4 MB"));
            }
            if (auto event = line.trimmed().isEmpty() ? std::nullopt : parseEvent(line.toStdString())) {
                linker.link(recording.events.emplace_back(std::move(*event)));
            }
        } catch (const InputError& error) {
            // A crash or a full disk ends a recording anywhere.
            recording.cutOff = stream.atEnd() && !recording.events.empty();
            if (!recording.cutOff) {
                throw InputError(QObject::tr("%1, line %2: %3.").arg(path, QString::number(number), error.message()));
            }
        }
        if (recording.events.size() > Recording::mostEvents) {
            throw InputError(QObject::tr("%1 has more than the limit of %2 events. Split it, or record fewer locks.")
                                 .arg(path, describeCount(Recording::mostEvents)));
        }
    }
    if (recording.events.empty()) {
        throw InputError(QObject::tr("%1 holds no events. A recording is the output of watch --json.").arg(path));
    }
    // A leading "ready" may be undated.
    const auto dated = std::ranges::find_if(recording.events, [](const Event& event) { return event.at > WallTime(); });
    for (auto event = recording.events.begin(); event != dated && dated != recording.events.end(); ++event) {
        event->at = dated->at;
    }
    return recording;
}

} // namespace lockscope::monitor
