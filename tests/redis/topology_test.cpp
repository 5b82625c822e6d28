#include "tests/redis/opening.h"
#include "tests/support/topologies.h"

#include <rapidcheck.h>

using namespace lockscope;
using namespace lockscope::redis;
using test::failureToOpen;

class TopologyTest : public QObject {
    Q_OBJECT

private slots:
    void followsAClusterThroughReshardingAndFailover() {
        static const Script read("read", "return redis.call('GET', KEYS[1])");
        test::Cluster cluster(true);
        test::Client client(cluster.target());
        QVERIFY(rc::check([&] {
            const auto key = *rc::gen::container<std::string>(rc::gen::element('{', '}', 'a', 'b', '\xff', '\0'));
            RC_ASSERT(hashSlot(key) == client("CLUSTER", "KEYSLOT", key).integer);
        }));
        QCOMPARE(client("SET", "lock", "mine").text, "OK");
        cluster.moveSlot("lock", [&] {
            QCOMPARE(client("GET", "lock").text, "mine");
            QCOMPARE(client.call(Command::eval(read, 1, "lock")).text, "mine");
        });
        QCOMPARE(client("GET", "lock").text, "mine");
        cluster.failOver("lock");
        QTRY_COMPARE_WITH_TIMEOUT(client("GET", "lock").text, "mine", 20'000);

        Target withDatabase = cluster.target();
        withDatabase.database = 1;
        QVERIFY(failureToOpen(withDatabase).contains(QRegularExpression("only database 0|refused database 1")));
    }

    void anUnreachableNodeIsNamedAndCanBeRemapped() {
        test::Cluster cluster;
        test::Redis& far = cluster.primaryOf("a");
        const Address nowhere{"127.0.0.1", freePort()};
        Target target = cluster.target();
        target.remapped[far.address().toString()] = nowhere.toString();
        const Reply reply = test::Client(target)("GET", "a");
        QVERIFY(reply.type == Reply::Type::NotSent);
        VERIFY_CONTAINS(QString::fromStdString(reply.text), nowhere.toString());

        target = {.addresses = {nowhere}, .remapped = {{nowhere.toString(), far.address().toString()}}};
        QCOMPARE(test::Client(target)("SET", "a", 1).text, "OK");
    }

    void reachesNodesThatAnnounceNoAddress() {
        test::Cluster cluster;
        // The first gives "?" for want of a host name, and the second gives nothing.
        for (const char* preferred : {"hostname", "unknown-endpoint"}) {
            for (const auto& node : cluster.nodes) {
                const Reply set = test::Direct(*node)("CONFIG", "SET", "cluster-preferred-endpoint-type", preferred);
                if (set.failed()) {
                    QSKIP("This came with Redis 7.");
                }
            }
            test::Client client(cluster.target());
            for (const char* key : {"a", "b", "c"}) {
                QCOMPARE(client("SET", key, 1).text, "OK");
            }
        }
    }

    void detectsAClusterWithoutHello() {
        const test::Redis node({"cluster-enabled yes", "rename-command HELLO \"\""});
        VERIFY_CONTAINS(failureToOpen(node.target()), "is in a cluster");
    }

    void followsASentinelFailover() {
        test::SentinelSet set("data-secret", "sentinel-secret");
        test::Client client(set.target());
        QCOMPARE(client("SET", "lock", "mine").text, "OK");
        QCOMPARE(client("WAIT", 1, 0).integer, 1);
        set.failOver();
        QTRY_COMPARE_WITH_TIMEOUT(client("SET", "after", 1).text, "OK", 20'000);
        QCOMPARE(client("GET", "lock").text, "mine");

        Target target = set.target();
        target.login.password = "wrong";
        VERIFY_CONTAINS(failureToOpen(target), "refused the login");
        target = set.target();
        target.sentinelLogin = {};
        VERIFY_CONTAINS(failureToOpen(target), "Sentinel at");
        target = set.target();
        target.sentinelMaster = "mian";
        VERIFY_CONTAINS(failureToOpen(target), "It knows: main");
        VERIFY_CONTAINS(failureToOpen({.addresses = target.addresses, .login = target.sentinelLogin}), "is a Sentinel");
    }

    void labelsAReplicaWithoutInfoOrRole() {
        const test::Redis primary;
        test::Redis replica({"replicaof 127.0.0.1 " + QString::number(primary.address().port)});
        replica("ACL", "SETUSER", "ops", "on", ">pw", "~*", "+@all", "-@dangerous");
        Target target = replica.target();
        target.login = {"ops", "pw"};
        RealScheduler scheduler;
        Deployment deployment(scheduler.runtime(), target);
        scheduler.run(deployment.open());
        QVERIFY(deployment.primaries().front()->replica);
    }

    void aGroupOpensWithAMemberDownButNotWithOneTwice() {
        const test::Redis first({"rename-command INFO \"\""});
        test::Redis second;
        second.kill();
        Target group = first.target();
        group.redlockPeers = {second.target()};
        QCOMPARE(failureToOpen(group), "");
        group.redlockPeers.push_back({.addresses = {{"localhost", first.address().port}}, .database = 2});
        VERIFY_CONTAINS(failureToOpen(group), "the same server");
    }
};

LOCKSCOPE_TEST(TopologyTest)
#include "topology_test.moc"
