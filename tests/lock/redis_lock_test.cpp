#include "tests/lock/locking_program.h"
#include "tests/support/test.h"

#include <QRegularExpression>

using namespace lockscope;
using namespace lockscope::lock;
using test::LockingProgram;

namespace {

/// Long enough that nothing here happens by a lease or a wait running out.
Options patient(Waiting wait = Waiting::Fail) {
    return {
        .lease = 10min, .wait = wait, .heartbeat = 10min, .timeout = 10min, .replyTimeout = 1min, .nodeTimeout = 1min};
}

Task<> throwing() {
    throw InputError("broken");
    co_return;
}

Task<> noting(QStringList& notes, QString note) {
    notes << note;
    co_return;
}

Task<> takeTurn(Client& client, QStringList& notes, QString name) {
    RedisLock lock(client, "job");
    co_await withLock(lock, noting(notes, std::move(name)));
}

Task<> holdForEver(Client& client) {
    RedisLock lock(client, "job");
    co_await lock.acquire();
    co_await Runtime::sleepUntil(never);
}

} // namespace

class RedisLockTest : public QObject {
    Q_OBJECT

    test::Redis redis;
    RealScheduler scheduler;
    Runtime& runtime = scheduler.runtime();

    std::int64_t listeners() { return redis("PUBSUB", "NUMSUB", "redisson_lock__channel:{job}").items[1].integer; }

private slots:
    void init() { redis("FLUSHALL"); }

    void excludesOthersUntilReleased() {
        LockingProgram program(runtime, patient(), {&redis});
        RedisLock first(program.client, "job");
        RedisLock second(program.client, "job");
        QVERIFY(scheduler.run(first.acquire()));
        QCOMPARE(redis("GET", "job").text, first.token());
        QVERIFY(redis("PTTL", "job").integer > 500'000);
        QVERIFY(!scheduler.run(second.acquire()));
        QVERIFY(scheduler.run(first.release()));
        QVERIFY(scheduler.run(second.acquire()));
    }

    void onlyPlainDelRemovesASuccessor() {
        for (const Release release : {Release::Owner, Release::Del}) {
            Options options = patient();
            options.release = release;
            LockingProgram program(runtime, options, {&redis});
            RedisLock lock(program.client, "job");
            redis("DEL", "job");
            QVERIFY(scheduler.run(lock.acquire()));
            redis("SET", "job", "successor");
            QCOMPARE(scheduler.run(lock.release()), release == Release::Del);
            QCOMPARE(redis("EXISTS", "job").integer, release == Release::Del ? 0 : 1);
        }
    }

    void withLockReleasesAfterAnException() {
        LockingProgram program(runtime, patient(), {&redis});
        RedisLock lock(program.client, "job");
        QCOMPARE(test::messageOf([&] { scheduler.run(withLock(lock, throwing())); }), "broken");
        QCOMPARE(redis("EXISTS", "job").integer, 0);
    }

    void aCancelledHolderSendsNothing() {
        LockingProgram program(runtime, patient(), {&redis});
        Job holder = runtime.spawn(holdForEver(program.client));
        QTRY_COMPARE(redis("EXISTS", "job").integer, 1);
        holder.cancel();
        QCOMPARE(program.links[0].sent, 1);
    }

    void stopsAtTheCapOnAttempts() {
        redis("SET", "job", "other");
        Options options = patient(Waiting::Retry);
        options.retry = RandomDuration::fixed(1ms);
        options.maxAttempts = 4;
        LockingProgram program(runtime, options, {&redis});
        RedisLock lock(program.client, "job");
        QVERIFY(!scheduler.run(lock.acquire()));
        QCOMPARE(program.links[0].sent, 4);
    }

    void aLostGrantIsRecognisedOrUndone() {
        for (const Waiting wait : {Waiting::Retry, Waiting::Fail}) {
            redis("DEL", "job");
            LockingProgram program(runtime, patient(wait), {&redis});
            program.links[0].repliesToLose = 1;
            RedisLock lock(program.client, "job");
            QCOMPARE(scheduler.run(lock.acquire()), wait == Waiting::Retry);
            QCOMPARE(redis("GET", "job").text, wait == Waiting::Retry ? lock.token() : "");
            QCOMPARE(program.links[0].sent, 2);
        }
    }

    void reentrantIsStoredAsRedissonStoresIt() {
        Options options = patient(Waiting::Retry);
        options.acquire = Acquire::Reentrant;
        options.localMutex = true;
        LockingProgram program(runtime, options, {&redis});
        RedisLock outer(program.client, "job");
        RedisLock inner(program.client, "job");
        QVERIFY(scheduler.run(outer.acquire()));
        program.links[0].repliesToLose = 1; // The resent request must not count twice.
        QVERIFY(scheduler.run(inner.acquire()));
        const Reply hash = redis("HGETALL", "job");
        QCOMPARE(hash.items.size(), 2);
        QVERIFY(QRegularExpression("^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}:1$")
                    .match(hash.items[0].text.c_str())
                    .hasMatch());
        QCOMPARE(hash.items[1].text, "2");
        QVERIFY(scheduler.run(inner.release()));
        QCOMPARE(redis("HGET", "job", outer.token()).text, "1");
        QVERIFY(scheduler.run(outer.release()));
        QCOMPARE(redis("EXISTS", "job").integer, 0);
    }

    void aWaiterHearsRedissonsUnlockMessage() {
        redis("HSET", "job", "someone:1", 1);
        Options options = patient(Waiting::Notify);
        options.acquire = Acquire::Reentrant;
        options.maxAttempts = 3;
        LockingProgram program(runtime, options, {&redis});
        QStringList notes;
        const Job waiter = runtime.spawn(takeTurn(program.client, notes, "in"));
        QTRY_COMPARE(program.links[0].sent, 2);
        QCOMPARE(listeners(), 1);
        redis("DEL", "job");
        redis("PUBLISH", "redisson_lock__channel:{job}", 0);
        QTRY_COMPARE_WITH_TIMEOUT(notes, QStringList("in"), 4000); // Before it would look again unprompted.
        QTRY_COMPARE(listeners(), 0);
    }

    void aReleaseJustBeforeSubscribingIsNotMissed() {
        redis("SET", "job", "other", "PX", 600'000);
        Options options = patient(Waiting::Notify);
        options.timeout = 4s; // Sleeping would take it past this.
        LockingProgram program(runtime, options, {&redis});
        program.subscriber.beforeSending = [&](const Command& command) {
            if (command.name() == "SUBSCRIBE") {
                program.links[0].send(Command("DEL", "job"));
            }
        };
        RedisLock lock(program.client, "job");
        QVERIFY(scheduler.run(lock.acquire()));
    }

    void theQueueServesInOrderAndSkipsThoseWhoLeft() {
        LockingProgram holder(runtime, patient(Waiting::Queue), {&redis});
        RedisLock lock(holder.client, "job");
        QVERIFY(scheduler.run(lock.acquire()));
        Options hasty = patient(Waiting::Queue);
        hasty.maxAttempts = 1;
        LockingProgram leaver(runtime, hasty, {&redis});
        RedisLock abandoned(leaver.client, "job");
        QVERIFY(!scheduler.run(abandoned.acquire()));

        std::deque<LockingProgram> programs;
        std::vector<Job> jobs;
        QStringList notes;
        for (const char* name : {"a", "b", "c"}) {
            Client& client = programs.emplace_back(runtime, patient(Waiting::Queue), std::vector{&redis}).client;
            jobs.push_back(runtime.spawn(takeTurn(client, notes, name)));
            QTRY_COMPARE(redis("LLEN", queueKey("job")).integer, std::ssize(jobs));
        }
        QVERIFY(scheduler.run(lock.release()));
        QTRY_COMPARE(notes.join(""), "abc");
        QTRY_COMPARE(redis("DBSIZE").integer, 0);
    }

    void theQueueSurvivesADeadWaiter() {
        redis("SET", "job", "other");
        Options options = patient(Waiting::Queue);
        options.heartbeat = 100ms;
        LockingProgram program(runtime, options, {&redis});
        QStringList notes;
        Job dead = runtime.spawn(takeTurn(program.client, notes, "dead"));
        const Job alive = runtime.spawn(takeTurn(program.client, notes, "alive"));
        QTRY_COMPARE(redis("LLEN", queueKey("job")).integer, 2);
        dead.cancel();
        redis("DEL", "job");
        QTRY_COMPARE(notes, QStringList("alive"));
    }

    void aLocalMutexKeepsTheOthersOffTheServer() {
        Options options = patient(Waiting::Retry);
        options.localMutex = true;
        LockingProgram program(runtime, options, {&redis});
        QStringList notes;
        std::vector<Job> jobs;
        for (const char* name : {"a", "b", "c"}) {
            jobs.push_back(runtime.spawn(takeTurn(program.client, notes, name)));
        }
        QTRY_VERIFY(!jobs.back().running());
        QCOMPARE(notes.join(""), "abc");
        QCOMPARE(program.links[0].sent, 6);
    }

    void theWatchdogRenewsAndReportsALoss() {
        Options options = patient();
        options.lease = 3s;
        options.renew = true;
        LockingProgram program(runtime, options, {&redis});
        RedisLock lock(program.client, "job");
        QVERIFY(scheduler.run(lock.acquire()));
        redis("PERSIST", "job");
        QTRY_VERIFY(redis("PTTL", "job").integer > 0);
        QVERIFY(!lock.lost());
        redis("DEL", "job");
        QTRY_VERIFY(lock.lost());
        QCOMPARE(redis("EXISTS", "job").integer, 0);
    }

    void fencingTokensRise() {
        Options options = patient();
        options.guard = Guard::Fence;
        LockingProgram program(runtime, options, {&redis});
        RedisLock lock(program.client, "job");
        for (const int expected : {1, 2, 3}) {
            QVERIFY(scheduler.run(lock.acquire()));
            QCOMPARE(lock.fence(), expected);
            redis("DEL", "job");
        }
    }

    void redlockNeedsAMajorityAndLeavesNoPartialLock() {
        test::Redis second;
        test::Redis third;
        LockingProgram program(runtime, patient(), {&redis, &second, &third});
        RedisLock lock(program.client, "job");
        third.kill();
        QVERIFY(scheduler.run(lock.acquire()));
        QCOMPARE(second("GET", "job").text, lock.token());
        QVERIFY(scheduler.run(lock.release()));
        second("SET", "job", "other");
        QVERIFY(!scheduler.run(lock.acquire()));
        QTRY_COMPARE(redis("EXISTS", "job").integer, 0);
        QCOMPARE(second("GET", "job").text, "other");
    }

    void redlockRefusesAGrantWithNoValidityLeft() {
        test::Redis second;
        Options options = patient();
        options.lease = 2ms; // All of which is the allowance for drift.
        LockingProgram program(runtime, options, {&redis, &second});
        RedisLock lock(program.client, "job");
        QVERIFY(!scheduler.run(lock.acquire()));
    }
};

LOCKSCOPE_TEST(RedisLockTest)
#include "redis_lock_test.moc"
