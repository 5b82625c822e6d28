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
    Task<Attempt> extend(Time deadline) override;
    Task<bool> letGo() override;
    Duration clockDrift() const override;

    Task<Attempt> setnxThenExpire();
    Task<Attempt> attemptOnQuorum();
    Task<Attempt> ask(Command command, Time deadline);
    Task<Attempt> askQuorum(Command command, Time deadline);
    Command takeCommand() const;
    Command freeCommand() const;
    bool reentrant() const { return options().acquire == Acquire::Reentrant; }
};

/// The keys that a lock may keep beside its own, in the same cluster slot.
std::string fenceKey(const std::string& key);
std::string queueKey(const std::string& key);
std::string waitersKey(const std::string& key);

struct Scripts {
    Script acquire{"lock/acquire"};
    Script extend{"lock/extend"};
    Script release{"lock/release"};
    Script releaseAndWake{"lock/release_and_wake"};
};
const Scripts& scripts();

} // namespace lockscope::lock
