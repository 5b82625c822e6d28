#include "core/monitor/engine/omissions.h"

#include "core/base/text.h"
#include "core/monitor/formats/secrets.h"

#include <QObject>
#include <algorithm>

namespace lockscope::monitor {

void Omissions::note(const Request& request, const Sighting& sighting) {
    constexpr size_t mostKeys = 500'000;
    const bool probe = request.candidate.interest == Interest::Probe;
    const bool denied = sighting.verdict == Verdict::Refused;
    if (denied || (probe && sighting.verdict == Verdict::NotALock)) {
        auto& keys = !denied ? m_wrongShape : probe ? m_deniedProbes : m_deniedLocks;
        if (keys.size() < mostKeys) {
            keys.insert(std::hash<std::string>()(request.candidate.key));
        }
    }
    if (denied && !probe) {
        m_denial = sighting.trouble;
    } else if (!denied && !sighting.unanswered() && m_deniedLocks.size() + m_deniedProbes.size() > 0) {
        const size_t hash = std::hash<std::string>()(request.candidate.key);
        m_deniedLocks.erase(hash);
        m_deniedProbes.erase(hash);
    }
}

bool Omissions::covers(const Candidate& candidate) const {
    const size_t hash = std::hash<std::string>()(candidate.key);
    const bool probe = candidate.interest == Interest::Probe;
    return (probe && m_wrongShape.contains(hash)) ||
           (!retryDenied && (probe ? m_deniedProbes : m_deniedLocks).contains(hash));
}

void Omissions::forgetDenials() {
    m_deniedLocks.clear();
    m_deniedProbes.clear();
}

void Omissions::addNotices(std::vector<Notice>& notices) const {
    if (!m_deniedLocks.empty()) {
        // Redis 7 and later name the key in the error, and that may hold a session id.
        notices.push_back(
            {Notice::Kind::Partial,
             QObject::tr("Keys that may be locks, but that this user may not read: %1 (%2).")
                 .arg(describeCount(std::ssize(m_deniedLocks)), displayText(maskSessionId(m_denial), 160))});
    }
    if (!m_deniedProbes.empty()) {
        notices.push_back({Notice::Kind::Unprobed, QObject::tr("Other keys whose shape this user may not read: %1.")
                                                       .arg(describeCount(std::ssize(m_deniedProbes)))});
    }
}

Notice cutNotice(size_t rowLimit) {
    return {Notice::Kind::Partial, QObject::tr("The list is cut at %1 locks. Narrow it with a pattern or a search.")
                                       .arg(describeCount(static_cast<qint64>(rowLimit)))};
}

Notice shapesNotice(std::int64_t keys) {
    return {Notice::Kind::ShapesUnprobed,
            QObject::tr("With %1 keys, only names were searched. Probing shapes also finds Redisson and Symfony locks "
                        "under any name, but takes two more passes and reads every small hash and sorted set.")
                .arg(describeCount(keys))};
}

Notice nodeDownNotice(const QString& node, const QString& trouble) {
    if (trouble.contains(node)) {
        return {Notice::Kind::Partial, QObject::tr("The list is partial: %1").arg(trouble)};
    }
    return {Notice::Kind::Partial, QObject::tr("%1 does not answer, so the list is partial: %2").arg(node, trouble)};
}

Notice unreadNotice(size_t keys, std::string_view trouble) {
    return {Notice::Kind::Partial, QObject::tr("Keys that could not be read: %1 (%2).")
                                       .arg(describeCount(static_cast<qint64>(keys)), displayText(trouble, 160))};
}

void addSlotNotices(const Group& group, std::vector<Notice>& notices) {
    for (const auto& member : group) {
        if (!member->primaries().empty() && member->unservedSlots() > 0) {
            notices.push_back(
                {Notice::Kind::Partial, QObject::tr("Cluster slots that no node serves, whose locks are missing: %1.")
                                            .arg(describeCount(member->unservedSlots()))});
        }
    }
}

void sortNotices(std::vector<Notice>& notices) {
    std::ranges::stable_sort(notices, {}, &Notice::kind);
    notices.erase(std::unique(notices.begin(), notices.end()), notices.end());
}

} // namespace lockscope::monitor
