#include "core/sim/locks.h"

#include "core/sim/world.h"

namespace lockscope::sim {

lock::Options ConsensusLock::adapt(lock::Options options) {
    if (options.wait == lock::Waiting::Fail) {
        options.timeout = 0us;
    }
    options.wait = lock::Waiting::Queue;
    options.renew = true;
    options.heartbeat = *options.lease / 3;
    return options;
}

Task<lock::Lock::Attempt> ConsensusLock::attempt() {
    return askOne(Command("LOCK", key(), token(), leaseMs()), replyDeadline());
}

Task<lock::Lock::Attempt> ConsensusLock::extend(Time deadline) {
    return askOne(Command("KEEPALIVE", key(), token(), leaseMs()), deadline);
}

Task<bool> ConsensusLock::letGo() {
    const Attempt result = co_await askOne(Command("UNLOCK", key(), token()), replyDeadline());
    co_return result.outcome == Attempt::Outcome::Granted;
}

Task<lock::Lock::Attempt> OneScriptLock::attempt() {
    const int releases = options().release == lock::Release::None ? 0 : 1;
    Command command = Command::eval(dataScripts().oneScript, 2, key(), m_change.dataKey, token(), leaseMs(), releases,
                                    m_change.initial, m_change.amount);
    for (const std::string& word : m_change.idempotencyKey) {
        command.add(word);
    }
    return askOne(std::move(command), replyDeadline());
}

/// There is never a hold to extend.
Task<lock::Lock::Attempt> OneScriptLock::extend(Time /*deadline*/) {
    co_return Attempt{Attempt::Outcome::Taken};
}

/// The script has released the lock, if it was going to.
Task<bool> OneScriptLock::letGo() {
    co_return true;
}

} // namespace lockscope::sim
