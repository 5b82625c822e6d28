#include "tests/sim/scenarios.h"

#include <cmath>

using namespace lockscope;

/// Queueing theory knows the answer to some scenarios. S is the time for which the key exists.
class ClosedFormsTest : public QObject {
    Q_OBJECT

    static sim::Result run(const QString& changes) {
        return test::resultWith("workload.operation=none workload.resources=1 workload.processes=1 servers.latency=0 "
                                "lock.lease=none lock.timeout=none " +
                                changes);
    }

    static bool within2Percent(double actual, double expected) {
        const bool close = std::abs(actual / expected - 1) < 0.02;
        if (!close) {
            qWarning() << actual << "is not within 2% of" << expected;
        }
        return close;
    }

private slots:
    void oneLockServesOneOverS() {
        const auto result =
            run("duration=20s workload.clients=1 workload.think=0 workload.work=10ms servers.latency=500us");
        // A lone client also waits a round trip for the reply to its release.
        QVERIFY(within2Percent(result.throughput(), 1 / 0.012));
        const auto crowded =
            run("duration=5s workload.clients=20 workload.think=0 workload.work=10ms servers.latency=500us "
                "lock.retry=exp(100us) drain=0");
        QVERIFY(within2Percent(crowded.throughput(), 1 / 0.011));
    }

    void saturatedPolling() {
        const auto result =
            run("duration=5m workload.clients=10 workload.work=10ms workload.think=exp(50ms) lock.retry=exp(50ms)");
        QVERIFY(within2Percent(result.throughput(), 1 / (0.010 + 0.050 / 10)));
    }

    void markovQueue() {
        const auto result = run("duration=60m workload.arrivals=50/s workload.work=exp(10ms) lock.wait=queue");
        QVERIFY(within2Percent(toMs(result.wait.mean), 10));
    }

    void deterministicQueue() {
        const auto result = run("duration=40m workload.arrivals=50/s workload.work=10ms lock.wait=queue");
        QVERIFY(within2Percent(toMs(result.wait.mean), 5));
    }

    void erlangLoss() {
        const auto result = run("duration=20m workload.arrivals=50/s workload.work=uniform(0ms,20ms) lock.wait=fail");
        QVERIFY(within2Percent(sim::findMeasure("gave_up_share").of(result), 1.0 / 3));
    }

    void leaseOverrun() {
        const auto result =
            run("duration=30s workload.pick=own workload.think=0 workload.work=exp(10ms) lock.lease=30ms");
        QVERIFY(within2Percent(static_cast<double>(result.expirations) / static_cast<double>(result.acquired),
                               std::exp(-3)));
    }

    void pauseAgainstTheWatchdog() {
        // Each client has one long hold, and is paused at a moment that is spread evenly over its renewal period.
        sim::Scenario scenario =
            test::scenarioWith("workload.operation=none workload.pick=own workload.processes=100 "
                               "workload.rounds=1 workload.think=0 workload.work=100s lock.lease=30s "
                               "lock.renew=true duration=2m servers.latency=0");
        for (int client = 0; client < 100; ++client) {
            scenario.faults.push_back({.at = 10050ms + client * 100ms, .client = client, .length = 25s});
        }
        QCOMPARE(sim::simulate(scenario).result.expirations, 100 * (25 - 30 + 10) / 10);
    }
};

LOCKSCOPE_TEST(ClosedFormsTest)
#include "closed_forms_test.moc"
