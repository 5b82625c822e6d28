// Lists 100,000 locks among 1,000,000 keys, beside a redis-py script and the cost of SCAN alone.
// `bench_monitor_list 10` runs the first case at ten times the size, which takes a few minutes and 2 GB.

#include "core/monitor/listing.h"
#include "tests/bench/keyspace.h"
#include "tests/support/delay_proxy.h"
#include "tests/support/program.h"
#include "tests/support/test.h"
#include "tests/support/topologies.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <cstdio>

using namespace lockscope;
using namespace lockscope::test;

namespace {

/// The best of a few runs, in seconds. Each returns how many locks it found.
double timed(int runs, qint64 expected, const std::function<qint64()>& list) {
    double best = 1e9;
    for (int run = 0; run < runs; ++run) {
        QElapsedTimer timer;
        timer.start();
        if (const qint64 found = list(); found != expected) {
            throw Error(QString("Found %1 locks, not %2").arg(found).arg(expected));
        }
        best = std::min(best, static_cast<double>(timer.nsecsElapsed()) / 1e9);
    }
    return best;
}

qint64 linesPrinted(const QString& program, const QStringList& arguments, double* peakMb = nullptr) {
    Background process(program, arguments);
    qint64 lines = 0;
    for (int reads = 0; process.waitForReadyRead(-1); ++reads) {
        lines += process.readAll().count('\n');
        if (peakMb != nullptr && reads % 64 == 0) {
            *peakMb = std::max(*peakMb, memoryMb(process.processId(), "VmHWM"));
        }
    }
    return lines + process.readAll().count('\n');
}

qint64 listInProcess(const redis::Target& target, const monitor::Selection& selection) {
    RealScheduler scheduler;
    const monitor::Group group = scheduler.run(redis::openGroup(scheduler.runtime(), target));
    const auto discard = [](const monitor::Row&) {};
    return static_cast<qint64>(scheduler.run(listLocks(scheduler.runtime(), group, selection, discard)).rows);
}

qint64 scanAlone(Client& server, const std::string& pattern) {
    qint64 names = 0;
    std::string cursor = "0";
    do {
        const Reply page = server("SCAN", cursor, "MATCH", pattern, "COUNT", 5000);
        cursor = page.items.at(0).text;
        names += std::ssize(page.items.at(1).items);
    } while (cursor != "0");
    return names;
}

/// With no pattern, locks are discovered. With no `kind`, there is no peer.
void compare(const char* title, const redis::Target& target, int locks, const std::string& pattern,
             const QString& kind = {}) {
    const int runs = locks > 100'000 || kind != "string" ? 1 : 3;
    QStringList arguments{"list", target.url(), "--json"};
    monitor::Selection selection;
    if (!pattern.empty()) {
        arguments << "--match" << toQString(pattern);
        selection.patterns = {pattern};
    }
    double peakMb = 0;
    const double command =
        timed(runs, locks, [&] { return linesPrinted(builtProgram("lockscope-cli"), arguments, &peakMb); });
    const double core = timed(runs, locks, [&] { return listInProcess(target, selection); });
    std::printf("%-32s %9d  %6.2f s  %6.2f s  %5.0f MB", title, locks, core, command, peakMb);
    if (!kind.isEmpty()) {
        const QStringList script{sourcePath("tests/bench/peers/list_locks.py"),
                                 QString::number(target.addresses[0].port), toQString(pattern), kind};
        const double peer = timed(runs, locks, [&] { return linesPrinted("/usr/bin/python3", script); });
        Client server(target);
        const double floor = timed(runs, locks, [&] { return scanAlone(server, pattern); });
        std::printf("  %6.2f s  %4.1fx  %6.2f s", peer, peer / command, floor);
    }
    std::puts("");
    std::fflush(stdout);
}

void listStrings(Redis& redis, int locks) {
    populate(redis, 9 * locks, dataStatement);
    populate(redis, locks, stringLockStatement);
    compare("--match, strings", redis.target(), locks, "lock:*", "string");
}

void listOnOneServer(int locks) {
    Redis redis;
    listStrings(redis, locks / 10);
    listStrings(redis, locks);
    compare("discovery, strings", redis.target(), locks, "");
    const DelayProxy distant(redis.address(), 80ms);
    const QStringList paste{"list", distant.url(), "--json", "--find", "ERROR gave up on lock:4711 after 3 tries"};
    std::printf("%-32s %9d  %8s  %6.2f s\n", "a log line, 80 ms away", 1, "",
                timed(1, 1, [&] { return linesPrinted(builtProgram("lockscope-cli"), paste); }));
    populate(redis, locks,
             "redis.call('DEL', 'lock:' .. i) redis.call('HSET', 'order:' .. i, "
             "'8743c9c0-0795-4907-87fd-6c719a6b4586:' .. i, 1) redis.call('EXPIRE', 'order:' .. i, 3600)");
    compare("--match, Redisson hashes", redis.target(), locks, "order:*", "redisson");
    compare("discovery, Redisson hashes", redis.target(), locks, "");
}

void listOnACluster(int locks) {
    const Cluster cluster;
    Client client(cluster.target());
    for (int first = 0; first < 10 * locks; first += 10'000) {
        std::vector<Command> commands;
        for (int index = first; index < first + 10'000; ++index) {
            commands.emplace_back("SET", (index % 10 == 0 ? "lock:" : "user:") + std::to_string(index), "token");
        }
        client.pipeline(std::move(commands));
    }
    compare("--match, cluster of three", cluster.target(), locks, "lock:*");
}

} // namespace

int main(int argc, char** argv) {
    isolateFromUser();
    const QCoreApplication application(argc, argv);
    constexpr int locks = 100'000;
    std::printf("%-32s %9s  %8s  %8s  %8s  %8s  %5s  %8s\n", "list (one key in ten is a lock)", "locks", "core",
                "command", "memory", "redis-py", "ratio", "SCAN");
    if (argc > 1) {
        Redis redis;
        listStrings(redis, locks * QString(argv[1]).toInt());
        return 0;
    }
    listOnOneServer(locks);
    listOnACluster(locks);
}
