// Bulk release, and the name test that discovery runs on every key.
#include "core/base/text.h"
#include "tests/support/operator.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <cstdio>

using namespace lockscope;
using namespace lockscope::monitor;

namespace {

double secondsFor(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e9;
}

/// Fills the server with locks, and reports what `free` says that it took to empty it.
void compareRelease(test::Redis& redis, int count, const char* name,
                    const std::function<double(const std::vector<ReleaseRequest>&)>& free) {
    Random random(1);
    std::vector<ReleaseRequest> requests;
    std::vector<Command> commands;
    for (int index = 0; index < count; ++index) {
        requests.push_back({.key = "lock:" + std::to_string(index), .owners = {random.hex(32)}});
        commands.emplace_back("SET", requests.back().key, requests.back().owners.front());
    }
    redis.pipeline(std::move(commands));
    const double seconds = free(requests);
    if (redis("DBSIZE").integer != 0) {
        throw Error(QString("%1 left locks behind").arg(name));
    }
    std::printf("%7d locks  %-44s %8.3f s  %8.0f locks/s\n", count, name, seconds, count / seconds);
}

void measureReleases(int count) {
    test::Redis redis;
    test::Operator ops(redis.target());
    compareRelease(redis, count, "Lockscope (read, log, compare, log)", [&](const auto& requests) {
        return secondsFor([&] { ops.scheduler.run(ops.releaser.releaseAll(requests, [](auto&) { return true; })); });
    });
    compareRelease(redis, count, "redis-py, pipelined, the same steps", [&](const auto&) {
        return test::runProgram("/usr/bin/python3", {test::sourcePath("tests/bench/release_peer.py"), redis.url(),
                                                     ops.folder.filePath("peer.jsonl"), QString::number(count), "1000"})
            .output.toDouble();
    });
    compareRelease(redis, count, "limit: pipelined compare-and-delete alone", [&](const auto& requests) {
        static const Script unlock("unlock",
                                   "return redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('DEL', KEYS[1])");
        std::vector<Command> commands;
        commands.reserve(requests.size());
        for (const ReleaseRequest& request : requests) {
            commands.push_back(Command::eval(unlock, 1, request.key, request.owners.front()));
        }
        return secondsFor([&] { redis.pipeline(std::move(commands)); });
    });
}

void measureNames() {
    const std::array<std::string, 10> families{"user:",  "session:", "cache:page:/shop/", "order:",    "bull:mail:",
                                               "stock:", "token:",   "rate-limit:ip:",    "{tenant}:", "lock:order:"};
    Random random(1);
    std::vector<std::string> names;
    names.reserve(1'000'000);
    for (size_t index = 0; index < 1'000'000; ++index) {
        names.push_back(families[random.below(families.size())] + random.hex(4 + random.below(28)));
    }
    const Catalogue& catalogue = Catalogue::builtIn();
    std::ptrdiff_t found = 0;
    const double seconds = secondsFor([&] {
        found = std::ranges::count_if(
            names, [&](const std::string& name) { return catalogue.lockBehind(name) || catalogue.namesLock(name); });
    });
    std::printf("1,000,000 names tested in %.3f s; %td are locks'\n", seconds, found);
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    measureNames();
    for (const int count : {1, 5'000, 100'000}) {
        measureReleases(count);
    }
}
