#include "core/redis/deployment.h"

#include "core/base/text.h"
#include "core/runtime/together.h"

#include <QObject>

namespace lockscope::redis {
namespace {

struct Opening {
    std::optional<ConnectError> failure;
    QStringList identities; ///< Any of these, shared with another member, makes the two one server.
};

Task<> openMember(Deployment& member, bool needsIdentity, Opening& opening) {
    const Target& target = member.target();
    opening.identities << target.ssh + ' ' + target.addresses.front().toString() + ' ' + target.sentinelMaster;
    try {
        co_await member.open();
    } catch (const ConnectError& failure) {
        opening.failure = failure;
    }
    if (needsIdentity && !opening.failure) {
        const auto node = member.primaries().front();
        opening.identities << node->connection().peer();
        const Reply info = co_await node->ask(Command("INFO", "server"));
        opening.identities << toQString(infoField(info.text, "run_id"));
        opening.identities.removeAll(QString());
    }
}

} // namespace

Task<std::vector<std::unique_ptr<Deployment>>> openGroup(Runtime& runtime, Target target) {
    std::vector<Target> targets = target.redlockPeers;
    targets.insert(targets.begin(), target);
    std::vector<std::unique_ptr<Deployment>> members;
    std::vector<Opening> openings(targets.size());
    std::vector<Task<>> tasks;
    for (Target& each : targets) {
        each.readOnly = std::ranges::any_of(targets, &Target::readOnly);
        members.push_back(std::make_unique<Deployment>(runtime, each));
        tasks.push_back(openMember(*members.back(), targets.size() > 1, openings[members.size() - 1]));
    }
    co_await allOf(runtime, std::move(tasks));

    QMap<QString, size_t> owners;
    for (size_t index = 0; index < openings.size(); ++index) {
        for (const QString& identity : openings[index].identities) {
            if (owners.value(identity, index) != index) {
                throw InputError(QObject::tr("%1 and %2 are the same server. A Redlock group needs independent ones.")
                                     .arg(targets[owners[identity]].url(), targets[index].url()));
            }
            owners[identity] = index;
        }
    }
    if (std::ranges::all_of(openings, [](const Opening& opening) { return opening.failure.has_value(); })) {
        throw ConnectError(*openings.front().failure);
    }
    co_return members;
}

} // namespace lockscope::redis
