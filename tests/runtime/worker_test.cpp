#include "core/runtime/real_scheduler.h"
#include "core/runtime/worker.h"
#include "tests/support/test.h"

#include <QScopeGuard>
#include <atomic>

using namespace lockscope;

class WorkerTest : public QObject {
    Q_OBJECT

private slots:
    void realTimeNeverWakesEarly() {
        RealScheduler scheduler;
        const auto nap = [&]() -> Task<Duration> {
            const Time start = scheduler.now();
            co_await scheduler.runtime().sleep(1500us);
            co_return scheduler.now() - start;
        };
        QVERIFY(scheduler.run(nap()) >= 1500us);
    }

    void postedCallsAndCancellationHappenOnItsThread() {
        std::atomic<std::thread::id> called;
        std::atomic<std::thread::id> cancelled;
        std::atomic<bool> started;
        {
            Worker worker(
                [&](Runtime& runtime) -> Task<> {
                    const auto note = qScopeGuard([&] { cancelled = std::this_thread::get_id(); });
                    started = true;
                    co_await runtime.sleep(1h);
                },
                {});
            QTRY_VERIFY(started);
            worker.post([&] { called = std::this_thread::get_id(); });
            QTRY_VERIFY(called.load() != std::thread::id());
        }
        QVERIFY(called.load() != std::this_thread::get_id());
        QVERIFY(called.load() == cancelled.load());
    }

    void aFailureIsReported() {
        std::atomic<bool> reported;
        const Worker worker(
            [](Runtime& runtime) -> Task<> {
                co_await runtime.sleep(0us);
                throw ServerError("gone");
            },
            [&](const QString& message) { reported = message == "gone"; });
        QTRY_VERIFY(reported);
    }
};

LOCKSCOPE_TEST(WorkerTest)
#include "worker_test.moc"
