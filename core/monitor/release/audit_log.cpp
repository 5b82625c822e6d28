#include "core/monitor/release/audit_log.h"

#include "core/base/error.h"
#include "core/base/files.h"

#include <QFile>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QScopeGuard>
#include <deque>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <unordered_map>

namespace lockscope::monitor {
namespace {

bool syncFolderOf(const QString& path) {
    const int folder = open(QFile::encodeName(QFileInfo(path).absolutePath()), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        return false;
    }
    const auto closing = qScopeGuard([folder] { close(folder); });
    return fsync(folder) == 0;
}

/// One write to a file opened for appending, so that the lines of two processes cannot interleave. Sets errno.
bool appendDurably(const QString& path, std::string_view lines) {
    const int file = open(QFile::encodeName(path), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) {
        return false;
    }
    const auto closing = qScopeGuard([file] { close(file); });
    struct stat status{};
    if (fstat(file, &status) != 0 ||
        (S_ISREG(status.st_mode) && (status.st_mode & 077) != 0 && fchmod(file, S_IRUSR | S_IWUSR) != 0)) {
        return false;
    }
    // A crash or a full disk may have left half a line, which must not swallow the next.
    char last = '\n';
    const bool torn = status.st_size > 0 && pread(file, &last, 1, status.st_size - 1) == 1 && last != '\n';
    const std::string text = (torn ? "\n" : "") + std::string(lines);
    errno = ENOSPC;
    return write(file, text.data(), text.size()) == std::ssize(text) && fdatasync(file) == 0 &&
           (status.st_size > 0 || syncFolderOf(path));
}

std::string exactBytes(const QJsonObject& object, const QString& name) {
    const QJsonValue exact = object[name + "_base64"];
    return exact.isString() ? QByteArray::fromBase64(exact.toString().toLatin1()).toStdString()
                            : object[name].toString().toStdString();
}

AuditEntry auditEntryOf(QJsonObject record) {
    record.remove("record");
    AuditEntry entry{.id = exactBytes(record, "audit_id"),
                     .atMs = record.value("at_ms").toInteger(),
                     .user = record.value("user").toString(),
                     .server = record.value("server").toString(),
                     .connection = record.value("connection").toString(),
                     .key = exactBytes(record, "key"),
                     .format = exactBytes(record, "format"),
                     .reason = record.value("reason").toString()};
    for (const auto& owner : record.value("owners").toArray()) {
        entry.owners.push_back(exactBytes(owner.toObject(), "owner"));
    }
    if (!record.contains("result")) {
        record["result"] = "unknown";
        record["message"] = QObject::tr("No result was recorded: the release is under way, or was interrupted.");
    }
    entry.result = exactBytes(record, "result");
    entry.message = record.value("message").toString();
    if (record.value("woke_waiters").isBool()) {
        entry.wokeWaiters = record.value("woke_waiters").toBool();
    }
    entry.json = QJsonDocument(record).toJson(QJsonDocument::Compact).toStdString();
    return entry;
}

} // namespace

AuditLog::AuditLog() : m_path(dataPath("audit.jsonl")) {}

void AuditLog::append(std::string_view lines) const {
    if (!appendDurably(m_path, lines)) {
        const QString cause = qt_error_string(errno);
        throw Error(QObject::tr("Cannot write the audit log %1: %2.").arg(m_path, cause));
    }
}

AuditHistory AuditLog::read(size_t limit) const {
    AuditHistory history;
    QFile file(m_path);
    if (!QFileInfo(m_path).isFile()) {
        return history;
    }
    if (!file.open(QIODevice::ReadOnly)) {
        throw InputError(QObject::tr("Cannot read %1: %2").arg(m_path, file.errorString()));
    }
    std::deque<QJsonObject> records;
    std::unordered_map<QString, QJsonObject*> unfinished;
    for (QByteArray text = file.readLine(); !text.isEmpty(); text = file.readLine()) {
        const QByteArray line = text.trimmed();
        const QJsonObject record = QJsonDocument::fromJson(line).object();
        const QString id = record["audit_id"].toString();
        if (id.isEmpty()) {
            history.damagedLines += line.isEmpty() ? 0 : 1;
        } else if (record["record"] == "intent") {
            unfinished[id] = &records.emplace_back(record);
        } else if (const auto intent = unfinished.extract(id)) {
            for (auto field = record.begin(); field != record.end(); ++field) {
                intent.mapped()->insert(field.key(), field.value());
            }
        }
        if (records.size() > limit) {
            unfinished.erase(records.front().value("audit_id").toString());
            records.pop_front();
        }
    }
    for (; !records.empty(); records.pop_front()) {
        history.entries.push_back(auditEntryOf(std::move(records.front())));
    }
    return history;
}

} // namespace lockscope::monitor
