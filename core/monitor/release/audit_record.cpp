#include "core/monitor/release/audit_record.h"

#include "core/monitor/release/audit_log.h"
#include "core/monitor/release/outcome_json.h"
#include "core/monitor/wall_time.h"

#include <QSysInfo>
#include <pwd.h>
#include <unistd.h>

namespace lockscope::monitor {
namespace {

const QString& auditUser() {
    static const QString name = [] {
        const passwd* account = getpwuid(getuid());
        return (account != nullptr ? QString::fromUtf8(account->pw_name) : QString::number(getuid())) + '@' +
               QSysInfo::machineHostName();
    }();
    return name;
}

void writeOwners(JsonWriter& json, std::string_view name, const std::vector<std::string>& owners) {
    json.key(name).beginArray();
    for (const std::string& owner : owners) {
        writeBytes(json.beginObject(), "owner", owner).endObject();
    }
    json.endArray();
}

void writeRemoval(JsonWriter& json, const Attempt& attempt) {
    const Lock& lock = attempt.reading.lock;
    const Removal& removal = *attempt.removal;
    writeBytes(json.beginObject().field("node", lock.node), "key", removal.key);
    json.field("type", storageName(removal.storage)).field("ttl_ms", lock.ttlMs);
    writeOwners(json, "members", removal.members);
    json.key("content").beginArray();
    for (const Entry& entry : attempt.reading.entries) {
        writeBytes(writeBytes(json.beginObject(), "member", entry.member), "value", entry.value).endObject();
    }
    json.endArray().key("queue").beginArray();
    for (const Waiter& waiter : lock.queue) {
        writeBytes(json.beginObject(), "waiter", waiter.id).field("deadline_ms", waiter.deadlineMs).endObject();
    }
    json.endArray().key("then").beginArray();
    for (const ReleaseStep& step : removal.steps) {
        json.beginArray();
        for (size_t word = 0; word < step.command.size(); ++word) {
            json.value(escapeBytes(step.command[word]));
        }
        json.endArray();
    }
    json.endArray().endObject();
}

} // namespace

std::string intentRecord(const std::string& id, const redis::Target& target,
                         const std::vector<const Attempt*>& attempts) {
    const ReleaseRequest& request = *attempts.front()->request;
    JsonWriter json;
    json.beginObject().field("version", AuditLog::version).field("record", "intent").field("audit_id", id);
    json.field("at_ms", unixMs(wallNow())).field("user", auditUser()).field("server", target.url());
    json.field("connection", target.name).field("db", target.database);
    writeBytes(json, "key", request.key);
    if (!request.owners.empty()) {
        writeBytes(json, "owner", request.owners.front());
    }
    writeOwners(json, "owners", request.owners);
    json.field("reason", request.reason).key("removing").beginArray();
    std::optional<std::string_view> format;
    for (const Attempt* attempt : attempts) {
        if (attempt->removal) {
            writeRemoval(json, *attempt);
            format = attempt->reading.lock.format->id;
        }
    }
    json.endArray().field("format", format).endObject();
    return std::string(json.text()) + '\n';
}

std::string resultRecord(const ReleaseOutcome& outcome) {
    JsonWriter json;
    json.beginObject().field("version", AuditLog::version).field("record", "result");
    writeOutcome(json.field("ended_at_ms", unixMs(wallNow())), outcome).endObject();
    return std::string(json.text()) + '\n';
}

} // namespace lockscope::monitor
