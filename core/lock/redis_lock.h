#pragma once

#include "core/lock/lock.h"

namespace lockscope::lock {

/// A lock on one Redis server, or a Redlock if the client has several:
///
///     Process process(runtime, options, &subscriber);
///     Client client{process, runtime, {&link}};
///     RedisLock lock(client, "order:1042");
///     const bool done = co_await withLock(lock, ship(order));
class RedisLock final : public Lock {
public:
    using Lock::Lock;

private:
    Task<Attempt> attempt() override;
    Task<Attempt::Outcome> extend() override;
    Task<bool> letGo() override;

    Task<Attempt> attemptOnOne();
    Task<Attempt> attemptOnQuorum();
    Command takeCommand() const;
    Command freeCommand() const;
    Task<Attempt::Outcome> vote(Command command);
    bool reentrant() const { return options().acquire == Acquire::Reentrant; }
};

/// The keys that a lock may keep beside its own, in the same cluster slot.
struct Companions {
    explicit Companions(const std::string& key);

    std::string fence;
    std::string queue;
    std::string waiters;
};

} // namespace lockscope::lock
