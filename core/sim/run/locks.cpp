#include "core/sim/run/locks.h"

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
    return askOne(m_orders.oneScriptCommand(m_order, *this), replyDeadline());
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
