#include "core/sim/run/witness.h"
#include "tests/support/test.h"

using namespace lockscope;
using namespace lockscope::sim;

class WitnessTest : public QObject {
    Q_OBJECT

    /// A lock with a lease of 1 s is taken, and its holder deletes it this much later.
    static std::int64_t expirations(WorldKind world, Duration held, bool stillThere) {
        const Scenario scenario;
        Scheduler scheduler;
        History history(scheduler, scenario, {});
        Witness witness(scheduler, scenario, world, history);
        const auto serve = [&witness](const Command& command, const Reply& reply) {
            Witness::Errand errand{.client = 0, .operation = 1};
            witness.arrives(command, errand);
            witness.served(errand, reply);
        };
        serve(Command("SET", "lock:{1}", "token", "NX", "PX", 1000), Reply::ofText(Reply::Type::Status, "OK"));
        scheduler.runUntil(held);
        serve(Command("DEL", "lock:{1}"), Reply::ofInteger(stillThere ? 1 : 0));
        return history.report(held).result.expirations;
    }

private slots:
    void onRedisAKeyMayOutliveItsLeaseByAMillisecond() {
        QCOMPARE(expirations(WorldKind::Redis, 1s + 900us, true), 0);
        QCOMPARE(expirations(WorldKind::Redis, 1s + 900us, false), 1);
        QCOMPARE(expirations(WorldKind::Redis, 1s + 1ms, false), 1);
    }

    void aKeyThatGoesEarlyHasNotExpired() { QCOMPARE(expirations(WorldKind::Redis, 999ms, false), 0); }
};

LOCKSCOPE_TEST(WitnessTest)
#include "witness_test.moc"
