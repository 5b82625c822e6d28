#include "core/monitor/output/event_parser.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/monitor/formats/catalogue.h"
#include "core/monitor/output/recording.h"

#include <QDateTime>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <cmath>
#include <map>
#include <mutex>

namespace lockscope::monitor {
namespace {

/// A JSON object whose fields may be missing or null, but not of the wrong type.
class RecordedFields {
public:
    explicit RecordedFields(const QJsonValue& value) : m_object(value.toObject()) {
        if (!value.isObject()) {
            throw InputError(QObject::tr("a JSON object was expected"));
        }
    }

    std::optional<double> real(const char* name) const {
        const auto value = find(name, QJsonValue::Double);
        return value ? std::optional(std::clamp(value->toDouble(), -1e18, 1e18)) : std::nullopt;
    }

    std::optional<std::int64_t> integer(const char* name) const {
        const auto value = find(name, QJsonValue::Double);
        if (!value) {
            return std::nullopt;
        }
        return value->toInteger(std::llround(std::clamp(value->toDouble(), -1e18, 1e18)));
    }

    std::optional<int> count(const char* name) const {
        const auto number = integer(name);
        return number ? std::optional(static_cast<int>(std::clamp<std::int64_t>(*number, 0, 1'000'000))) : std::nullopt;
    }

    std::optional<bool> flag(const char* name) const {
        const auto value = find(name, QJsonValue::Bool);
        return value ? std::optional(value->toBool()) : std::nullopt;
    }

    std::optional<std::string> text(const char* name) const {
        const auto value = find(name, QJsonValue::String);
        return value ? std::optional(value->toString().toStdString()) : std::nullopt;
    }

    std::optional<std::string> bytes(const char* name) const {
        std::optional<std::string> shown = text(name);
        const bool escaped = shown && shown->find('\\') != std::string::npos;
        const auto exact = escaped ? text((name + std::string("_base64")).c_str()) : std::nullopt;
        return exact ? QByteArray::fromBase64(QByteArray::fromStdString(*exact)).toStdString() : shown;
    }

    std::optional<RecordedFields> object(const char* name) const {
        const auto value = find(name, QJsonValue::Object);
        return value ? std::optional(RecordedFields(*value)) : std::nullopt;
    }

    std::vector<RecordedFields> objects(const char* name) const {
        std::vector<RecordedFields> items;
        if (const auto value = find(name, QJsonValue::Array)) {
            for (const QJsonValue item : value->toArray()) {
                items.emplace_back(item);
            }
        }
        return items;
    }

private:
    std::optional<QJsonValue> find(const char* name, QJsonValue::Type type) const {
        QJsonValue value = m_object.value(QLatin1String(name));
        if (value.isUndefined() || value.isNull()) {
            return std::nullopt;
        }
        if (value.type() != type) {
            throw InputError(QObject::tr("\"%1\" has the wrong type").arg(name));
        }
        return value;
    }

    QJsonObject m_object;
};

template <class T>
T requiredField(std::optional<T> value, const char* name) {
    if (!value) {
        throw InputError(QObject::tr("\"%1\" is missing; a recording is the output of watch --json").arg(name));
    }
    return std::move(*value);
}

/// A recording may come from someone with formats of their own.
const Format* recordedFormat(const std::string& id) {
    if (const Format* known = Catalogue::installed().find(id)) {
        return known;
    }
    static std::mutex mutex;
    static std::map<std::string, Format> strangers;
    const std::scoped_lock guard(mutex);
    return &strangers.try_emplace(id, Format{.id = id, .texts = {.title = escapeBytes(id)}}).first->second;
}

Holder recordedHolder(const RecordedFields& fields) {
    Holder holder{.owner = fields.bytes("owner").value_or(""),
                  .count = fields.count("count").value_or(1),
                  .host = fields.bytes("host").value_or(""),
                  .note = fields.bytes("note").value_or(""),
                  .pid = fields.integer("pid"),
                  .deadlineMs = fields.integer("deadline_ms")};
    const auto modeText = fields.text("mode");
    for (const Mode mode : {Mode::Read, Mode::Write, Mode::Permit}) {
        holder.mode = modeText == modeName(mode) ? mode : holder.mode;
    }
    if (const auto thread = fields.text("thread")) {
        holder.thread = toQString(*thread).toLongLong();
    }
    if (const auto since = fields.text("since")) {
        const QDateTime time = QDateTime::fromString(toQString(*since), Qt::ISODateWithMs);
        holder.sinceMs = time.isValid() ? std::optional(time.toMSecsSinceEpoch()) : std::nullopt;
    }
    return holder;
}

Lock recordedLock(const RecordedFields& fields, WallTime at) {
    Lock lock{.key = requiredField(fields.bytes("key"), "key"),
              .node = fields.bytes("node").value_or(""),
              .format = recordedFormat(fields.text("format").value_or("string")),
              .db = fields.count("db").value_or(0),
              .guessed = fields.flag("guessed").value_or(true),
              .waiters = fields.count("waiters"),
              .readAtMs = unixMs(at),
              .ttlMs = fields.integer("ttl_ms"),
              .freePermits = fields.integer("free_permits"),
              .fencingToken = fields.integer("fencing_token")};
    for (const RecordedFields& holder : fields.objects("holders")) {
        lock.holders.push_back(recordedHolder(holder));
    }
    if (lock.holders.empty() && fields.bytes("owner")) {
        lock.holders.push_back({.owner = *fields.bytes("owner")});
    }
    for (const RecordedFields& waiter : fields.objects("queue")) {
        lock.queue.push_back(
            {waiter.bytes("id").value_or(""), waiter.integer("deadline_ms"), waiter.flag("listening")});
    }
    lock.waitersOnly = fields.text("state") == stateName(State::WaitersOnly);
    return lock;
}

Row recordedRow(const RecordedFields& fields, WallTime at) {
    const auto after = [at](std::optional<std::int64_t> ms) {
        return ms ? std::optional(at + fromMs(*ms)) : std::nullopt;
    };
    Row row{.lock = recordedLock(fields, at),
            .state = parseState(fields.text("state").value_or("held")),
            .problem = fields.flag("problem").value_or(false),
            .expected = fields.flag("expected").value_or(false),
            .stateSince = fromUnixMs(fields.integer("state_since_ms").value_or(unixMs(at))),
            .readAt = at,
            .expiresAt = after(fields.integer("ttl_ms")),
            .startSeen = fields.flag("start_seen").value_or(false),
            .lease = fromMs(fields.integer("lease_ms").value_or(fields.integer("ttl_ms").value_or(0))),
            .hold = static_cast<std::uint64_t>(fields.integer("hold").value_or(0))};
    if (const auto held = fields.integer("held_ms")) {
        row.heldSince = at - fromMs(*held);
    }
    if (const auto renewals = fields.object("renewals")) {
        row.renewals = {.count = renewals->count("count").value_or(0),
                        .regular = renewals->flag("regular").value_or(false),
                        .last = fromUnixMs(renewals->integer("last_ms").value_or(unixMs(at))),
                        .interval = fromMs(renewals->integer("interval_ms").value_or(0))};
    }
    for (const RecordedFields& master : fields.objects("masters")) {
        row.votes.push_back({.node = master.bytes("node").value_or(""),
                             .answered = master.flag("answered").value_or(true),
                             .owner = master.bytes("owner"),
                             .expiresAt = after(master.integer("ttl_ms")),
                             .agrees = master.flag("agrees").value_or(false)});
    }
    return row;
}

} // namespace

std::optional<Event> parseEvent(const QByteArray& line) {
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(line, &error);
    if (document.isNull()) {
        throw InputError(QObject::tr("it is not JSON (%1)").arg(error.errorString()));
    }
    const RecordedFields fields(document.isObject() ? QJsonValue(document.object()) : QJsonValue());
    const std::optional<Event::Kind> kind = eventNamed(requiredField(fields.text("event"), "event"));
    if (!kind) {
        return std::nullopt;
    }
    if (kind == Event::Kind::Ready && fields.integer("version") > Recording::version) {
        throw InputError(QObject::tr("it was recorded by a later version of Lockscope"));
    }
    // Only the events of locks must say when they happened.
    const bool ofLock = kind != Event::Kind::Ready && kind != Event::Kind::Stale;
    const auto at = fields.integer("at_ms");
    Event event{.kind = *kind,
                .at = fromUnixMs(ofLock ? requiredField(at, "at_ms") : at.value_or(0)),
                .previousEnding = eventNamed(fields.text("previous_ending").value_or("")).value_or(Event::Kind::Gone),
                .count = kind == Event::Kind::Brief ? fields.count("count").value_or(1) : 1,
                .roundTrip = Duration(std::llround(1000 * std::clamp(fields.real("rtt_ms").value_or(0), 0.0, 1e9))),
                .reason = displayText(fields.text("reason").value_or(""), 2000)};
    if (ofLock) {
        event.row = std::make_shared<const Row>(recordedRow(fields, event.at));
    }
    return event;
}

} // namespace lockscope::monitor
