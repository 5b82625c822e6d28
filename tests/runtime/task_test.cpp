#include "core/runtime/future.h"
#include "core/runtime/together.h"
#include "tests/support/test.h"

using namespace lockscope;

namespace {

Task<int> one() {
    co_return 1;
}

Task<> noteAfter(Runtime& runtime, Duration delay, QString note, QStringList& notes) {
    co_await runtime.sleep(delay);
    notes << note;
}

Task<> failAfter(Runtime& runtime, Duration delay) {
    co_await runtime.sleep(delay);
    throw InputError("broken");
}

} // namespace

class TaskTest : public QObject {
    Q_OBJECT

private slots:
    void manyImmediateTasksLeaveTheStackAlone() {
        Scheduler scheduler;
        Runtime runtime(scheduler, 1);
        int total = 0;
        const auto count = [&]() -> Task<> {
            for (int index = 0; index < 1'000'000; ++index) {
                total += co_await one();
            }
        };
        const Job job = runtime.spawn(count());
        scheduler.runUntil(never);
        QCOMPARE(total, 1'000'000);
        QVERIFY(!job.running());
    }

    void droppingAJobCancelsItsTimer() {
        Scheduler scheduler;
        Runtime runtime(scheduler, 1);
        QStringList notes;
        Job job = runtime.spawn(noteAfter(runtime, 5s, "late", notes));
        scheduler.runUntil(1s);
        job.cancel();
        QCOMPARE(scheduler.nextAlarm(), never);
        QVERIFY(notes.isEmpty());
    }

    void aPausedRuntimeCatchesUpOnResume() {
        Scheduler scheduler;
        Runtime paused(scheduler, 1);
        Runtime other(scheduler, 2);
        QStringList notes;
        const Job first = paused.spawn(noteAfter(paused, 2s, "paused", notes));
        const Job second = other.spawn(noteAfter(other, 3s, "other", notes));
        scheduler.runUntil(1s);
        paused.pause();
        scheduler.runUntil(4s);
        paused.resume();
        scheduler.runUntil(4s);
        QCOMPARE(notes, QStringList({"other", "paused"}));
    }

    void aFutureSurvivesATimeoutAndAMove() {
        Scheduler scheduler;
        Runtime runtime(scheduler, 1);
        Future<int> original;
        Promise<int> promise(original);
        QList<int> seen;
        const auto consume = [&]() -> Task<> {
            const bool inTime = co_await original.readyBy(1s);
            seen << static_cast<int>(inTime);
            Future<int> moved = std::move(original);
            const int value = co_await moved;
            seen << value;
        };
        const Job job = runtime.spawn(consume());
        scheduler.runUntil(2s);
        promise.fulfil(7);
        scheduler.runUntil(2s);
        QCOMPARE(seen, QList({0, 7}));
        QVERIFY(!promise.wanted());
    }

    void firstOfCancelsTheRest() {
        Scheduler scheduler;
        Runtime runtime(scheduler, 1);
        QStringList notes;
        const Job job = runtime.spawn(
            firstOf(runtime, noteAfter(runtime, 2s, "slow", notes), noteAfter(runtime, 1s, "fast", notes)));
        scheduler.runUntil(never);
        QCOMPARE(notes, QStringList{"fast"});
    }

    void anUncaughtExceptionEndsTheRun() {
        Scheduler scheduler;
        Runtime runtime(scheduler, 1);
        QStringList notes;
        const Job job = runtime.spawn(firstOf(runtime, failAfter(runtime, 1s), noteAfter(runtime, 2s, "late", notes)));
        QCOMPARE(test::messageOf([&] { scheduler.runUntil(never); }), "broken");
        QCOMPARE(scheduler.nextAlarm(), never);
    }

    void aSeedGivesThePublishedSplitMixSequence() {
        Random random(0);
        QCOMPARE(random.next(), 0xe220a8397b1dcdafULL);
        QCOMPARE(random.next(), 0x6e789e6aa1b965f4ULL);
    }
};

LOCKSCOPE_TEST(TaskTest)
#include "task_test.moc"
