#include "core/base/files.h"
#include "tests/monitor/watched.h"
#include "tests/support/program.h"

#include <QStandardPaths>
#include <QTcpSocket>

using namespace lockscope;
using namespace lockscope::monitor;
using namespace lockscope::test;

/// nutcracker has no SCAN, and hangs up on any command that it does not know.
class ProxyTest : public QObject {
    Q_OBJECT

private slots:
    void exactNamesCanBeWatchedThroughAProxy() {
        const QString program = QStandardPaths::findExecutable("nutcracker");
        QVERIFY2(!program.isEmpty(), "nutcracker is not on PATH: run packaging/quickstart test --all");
        Redis redis;
        const redis::Target target{.addresses = {{"127.0.0.1", redis::freePort()}}};
        const QString config = redis.folder() + "/proxy.yml";
        const QString log = redis.folder() + "/proxy.log";
        writeFileAtomically(config, QString("pool:\n  listen: %1\n  redis: true\n  servers:\n   - %2:1\n")
                                        .arg(target.addresses[0].toString(), redis.address().toString())
                                        .toStdString());
        const Background proxy(program,
                               {"-c", config, "-o", log, "-a", "127.0.0.1", "-s", QString::number(redis::freePort())});
        const auto listens = [&] {
            QTcpSocket socket;
            socket.connectToHost("127.0.0.1", target.addresses[0].port);
            return socket.waitForConnected();
        };
        EVENTUALLY(listens());
        redis("SET", "lock:a", "x");
        redis("HSET", "order:1", redissonThread, 1);

        VERIFY_CONTAINS(listed(target).notice(Notice::Kind::Partial), "does not allow SCAN");
        const Selection names{.names = {"lock:a", "lock:b", "order:1"}};
        QCOMPARE(listed(target, names).keys(), "lock:a order:1");

        Watched watched(target, names);
        QCOMPARE(watched.keys(), "lock:a order:1");
        QVERIFY(watched.status.has(Notice::Kind::Polling) && !watched.status.partial());
        const auto hangUps = [&] { return toQString(readTextFile(log)).count("parsed unsupported command"); };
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
