#include "core/base/files.h"
#include "tests/extras/nutcracker.h"
#include "tests/monitor/watched.h"

using namespace lockscope;
using namespace lockscope::monitor;
using namespace lockscope::test;

class ProxyTest : public QObject {
    Q_OBJECT

private slots:
    void exactNamesCanBeWatchedThroughAProxy() {
        Redis redis;
        const Nutcracker proxy(redis);
        const redis::Target& target = proxy.target;
        redis("SET", "lock:a", "x");
        redis("HSET", "order:1", redissonThread, 1);

        VERIFY_CONTAINS(listed(target).notice(Notice::Kind::Partial), "does not allow SCAN");
        const Selection names{.names = {"lock:a", "lock:b", "order:1"}};
        QCOMPARE(listed(target, names).keys(), "lock:a order:1");

        Watched watched(target, names);
        QCOMPARE(watched.keys(), "lock:a order:1");
        QVERIFY(watched.status.has(Notice::Kind::Polling) && !watched.status.partial());
        const auto hangUps = [&] { return toQString(readTextFile(proxy.log)).count("parsed unsupported command"); };
        redis("RENAME", "lock:a", "lock:b");
        EVENTUALLY_EQUAL(watched.keys(), "lock:b order:1");
        const qsizetype probes = hangUps();
        const qint64 polls = callsOf(redis, "pttl");
        EVENTUALLY(callsOf(redis, "pttl") > polls + 20);
        QVERIFY(probes > 0);
        QCOMPARE(hangUps(), probes);
        QCOMPARE(watched.story(), "ready");
        QCOMPARE(callsOf(redis, "keys"), 0);
    }
};

LOCKSCOPE_TEST(ProxyTest)
#include "proxy_test.moc"
