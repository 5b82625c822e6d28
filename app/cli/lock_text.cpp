#include "app/cli/lock_text.h"

#include "app/cli/terminal.h"
#include "core/base/text.h"
#include "core/monitor/formats/secrets.h"

#include <algorithm>

namespace lockscope::cli {

std::string keyText(const monitor::Row& row, monitor::Secrets secrets) {
    return secrets == monitor::Secrets::Reveal ? row.lock.key : monitor::maskSessionId(row.lock.key);
}

std::string ownerText(const monitor::Row& row) {
    const auto& holders = row.lock.holders;
    QString text = holders.empty() ? "-" : displayText(holders.front().owner, 60);
    if (holders.size() > 1) {
        text += QString(" and %1 more").arg(holders.size() - 1);
    }
    if (!row.votes.empty()) {
        const auto agreeing = std::ranges::count(row.votes, true, &monitor::Vote::agrees);
        text += QString(" on %1 of %2").arg(agreeing).arg(row.votes.size());
    }
    return text.toStdString();
}

std::string ttlText(const monitor::Row& row, monitor::WallTime now) {
    if (!row.expiresAt) {
        return row.lock.waitersOnly ? "-" : "none";
    }
    const Duration ttl = *row.ttl(now);
    const QString clock = ttl >= 2min ? " (" + monitor::describeClockTime(*row.expiresAt, now) + ")" : "";
    return (describeDuration(ttl) + clock).toStdString();
}

void printNotice(const monitor::Notice& notice) {
    const bool shapes = notice.kind == monitor::Notice::Kind::ShapesUnprobed;
    printMessage(notice.text + (shapes ? " Add --probe-shapes for that." : ""));
}

} // namespace lockscope::cli
