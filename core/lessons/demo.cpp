#include "core/lessons/demo.h"

#include "core/lock/redis_lock.h"
#include "core/redis/connection.h"
#include "core/redis/server_process.h"
#include "core/runtime/together.h"

namespace lockscope::lessons {
namespace {

/// One program of the imaginary shop, with connections of its own.
struct Service {
    Service(Runtime& runtime, const redis::Target& target, const lock::Options& options)
        : commands(redis::Dialer(runtime, target), target.addresses.front()),
          subscriber(redis::Dialer(runtime, target), target.addresses.front()),
          process(runtime, options, &subscriber) {}

    lock::Client thread(int number) { return {process, process.runtime(), {&commands}, number}; }

    redis::Connection commands;
    redis::Connection subscriber;
    lock::Process process;
};

struct Routine {
    std::vector<std::string> keys;
    int threads = 1;
    Duration work;
    lock::Options options;
};

/// As Redisson's lock() does: a hash that is renewed, and waiters that sleep until they are told.
lock::Options likeRedisson(std::optional<Duration> lease) {
    return {.acquire = lock::Acquire::Reentrant,
            .lease = lease,
            .wait = lock::Waiting::Notify,
            .timeout = std::nullopt,
            .renew = lease.has_value()};
}

Task<> spend(Runtime& runtime, Duration duration) {
    co_await runtime.sleep(duration);
}

Task<> followRoutine(lock::Client client, const Routine& routine) {
    Random& random = client.runtime.random();
    const auto about = [&random](Duration usual) { return usual / 2 + Duration(random.below(usual.count())); };
    while (true) {
        lock::RedisLock lock(client, routine.keys[random.below(routine.keys.size())]);
        co_await lock::withLock(lock, spend(client.runtime, about(routine.work)));
        co_await client.runtime.sleep(about(600ms));
    }
}

Task<> runService(Runtime& runtime, const redis::Target& target, Routine routine) {
    Service service(runtime, target, routine.options);
    std::vector<Task<>> threads;
    threads.reserve(routine.threads);
    for (int number = 1; number <= routine.threads; ++number) {
        threads.push_back(followRoutine(service.thread(number), routine));
    }
    co_await allOf(runtime, std::move(threads));
}

Task<> crashWhileHolding(Runtime& runtime, const redis::Target& target) {
    Service service(runtime, target, likeRedisson(std::nullopt));
    lock::Client client = service.thread(1);
    lock::RedisLock lock(client, std::string(demoStuckKey));
    co_await lock.acquire();
}

/// Once the lock has been freed and the waiter has had its turn, it gets stuck again for the next try.
Task<> waitBehindTheStuckLock(Runtime& runtime, const redis::Target& target) {
    Service service(runtime, target, likeRedisson(9s));
    lock::Client client = service.thread(1);
    while (true) {
        lock::RedisLock lock(client, std::string(demoStuckKey));
        co_await lock::withLock(lock, spend(runtime, 15s));
        co_await runtime.sleep(30s);
        co_await crashWhileHolding(runtime, target);
    }
}

std::vector<std::string> numberedKeys(const std::string& prefix, int first, int count) {
    std::vector<std::string> keys;
    for (int number = first; number < first + count; ++number) {
        keys.push_back(prefix + std::to_string(number));
    }
    return keys;
}

} // namespace

Task<> runDemo(Runtime& runtime, std::function<void(redis::Target)> onReady) {
    const redis::ServerProcess server;
    const redis::Target& target = server.target();
    co_await crashWhileHolding(runtime, target);

    const std::vector<Routine> routines{
        {numberedKeys("lock:order:", 1040, 6), 5, 3s, likeRedisson(6s)},
        {numberedKeys("lock:stock:sku-", 101, 5),
         6,
         1500ms,
         {.lease = 4s, .retry = lock::RandomDuration::uniform(200ms, 400ms)}},
        {{"lock:mail-digest"}, 1, 3s, {.lease = 3s}}, // Its work often outlasts its lease.
        {{"lock:search-reindex"}, 1, 2min, likeRedisson(4500ms)}};
    std::vector<Task<>> services;
    services.push_back(waitBehindTheStuckLock(runtime, target));
    for (const Routine& routine : routines) {
        services.push_back(runService(runtime, target, routine));
    }
    onReady(target);
    co_await allOf(runtime, std::move(services));
}

} // namespace lockscope::lessons
