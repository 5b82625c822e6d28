#include "tests/extras/nutcracker.h"
#include "tests/support/operator.h"
#include "tests/support/test.h"

using namespace lockscope;
using namespace lockscope::test;

/// twemproxy hangs up on MEMORY, OBJECT, PUBSUB, PUBLISH and INFO.
class ProxyReleaseTest : public QObject {
    Q_OBJECT

private slots:
    void locksAreReadAndFreedThroughAProxy() {
        Redis redis;
        const Nutcracker proxy(redis);
        prepare(redis, "HSET order $A:1 1; SET lock:a $A");
        Listener waiter(redis.address(), "SUBSCRIBE redisson_lock__channel:{order}");
        Operator ops(proxy.target);
        const monitor::Lock lock =
            ops.read({.key = "order", .interest = monitor::Interest::Exact, .wantIdle = true}).lock;
        QVERIFY(lock.owner() != nullptr && !lock.waiters);
        QCOMPARE(ops.releaseShown("order").wokeWaiters, true);
        QVERIFY(waiter.waitFor("{order} $1 0 "));
        COMPARE_RESULT(ops.release("lock:a", clientB), "owner-changed");
        COMPARE_RESULT(ops.release("lock:a", clientA), "released");
    }
};

LOCKSCOPE_TEST(ProxyReleaseTest)
#include "proxy_release_test.moc"
