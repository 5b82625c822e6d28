// Times the commands that have no peer, each as a whole process, on a small and a large input.

#include "core/base/files.h"
#include "core/base/json_writer.h"
#include "core/runtime/random.h"
#include "tests/support/client.h"
#include "tests/support/delay_proxy.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QElapsedTimer>
#include <QTemporaryDir>
#include <cstdio>

using namespace lockscope;

namespace {

test::Finished timeCommand(const QString& label, const QStringList& arguments) {
    QElapsedTimer clock;
    clock.start();
    test::Finished run = test::runCli(arguments);
    if (run.status != 0) {
        qFatal("%s: %s", qPrintable(label), qPrintable(run.errors));
    }
    std::printf("%-62s %6.2f s\n", qPrintable(label), static_cast<double>(clock.elapsed()) / 1000);
    return run;
}

void timeEachKindOfLock(const QString& scenario) {
    for (const QString settings :
         {"lock.acquire=set-nx-px", "lock.acquire=setnx-expire", "lock.acquire=one-script",
          "lock.acquire=reentrant lock.wait=notify lock.renew=true", "lock.wait=queue", "lock.guard=fence",
          "lock.local_mutex=true", "servers.topology=redlock", "servers.topology=consensus",
          "workload.clients=10000 workload.resources=1000 duration=3s"}) {
        QStringList arguments{"simulate", scenario, "--json"};
        for (const QString& setting : settings.split(' ')) {
            arguments << "--set" << setting;
        }
        const QJsonObject result = timeCommand(settings, arguments).json().value(0);
        std::printf("%62s %6.2f million commands/s\n", "",
                    result["commands"].toDouble() / result["wall_ms"].toDouble() / 1000);
    }
}

std::string recordingOf(int holds) {
    Random random(1);
    std::string text;
    JsonWriter json;
    std::int64_t now = 1'800'000'000'000;
    for (int hold = 0; hold < holds; ++hold) {
        const std::string owner = random.hex(32);
        for (const char* event : {"acquired", "released"}) {
            now += 2'000 + static_cast<std::int64_t>(random.below(8'000));
            json.clear();
            json.beginObject().field("at_ms", now).field("event", event).field("format", "hex");
            json.field("key", "lock:" + std::to_string(hold % 500)).field("owner", owner).field("ttl_ms", 30'000);
            json.field("state", "held").key("holders").beginArray().beginObject().field("owner", owner).endObject();
            text.append(json.endArray().endObject().text()).append("\n");
        }
    }
    return text;
}

void timeFromAfar(int locks) {
    test::Redis redis;
    redis("EVAL",
          "for i = 1, ARGV[1] * 10 do redis.call('SET', (i % 10 == 0 and 'lock:' or 'user:') .. i, "
          "redis.sha1hex(i):sub(1, 32)) end",
          0, locks);
    const test::DelayProxy distant(redis.address(), 20ms);
    const QString size = QString(" %1 locks, 20 ms away").arg(locks);
    timeCommand("list" + size, {"list", distant.url(), "--json"});
    timeCommand("list --match" + size, {"list", distant.url(), "--match", "lock:*", "--json"});
    timeCommand("release" + size, {"release", distant.url(), "--match", "lock:*", "--include-healthy", "--max",
                                   QString::number(locks), "--yes", "--json"});
    timeCommand(QString("audit after %1 more releases").arg(locks), {"audit", "--json"});
}

} // namespace

int main(int argc, char** argv) {
    test::isolateFromUser();
    const QCoreApplication application(argc, argv);
    const QTemporaryDir folder;
    const QString scenario = folder.filePath("default.toml");
    writeFileAtomically(scenario, "duration = \"60s\"\n");
    timeEachKindOfLock(scenario);
    timeCommand("sweep, 20 runs", {"sweep", scenario, "--vary", "lock.lease=50ms,100ms,500ms,1s", "--seeds", "5"});
    timeCommand("hunt, 20 seeds", {"hunt", scenario, "--seeds", "20"});
    timeCommand("a lesson, judged over its seeds", {"simulate", "--lesson", "paused-holder", "--fixed"});
    for (const int holds : {25'000, 250'000}) {
        const QString recording = folder.filePath("recording.jsonl");
        writeFileAtomically(recording, recordingOf(holds));
        timeCommand(QString("fit, %1 events").arg(2 * holds), {"fit", recording, "--match", "lock:*"});
    }
    timeFromAfar(100);
    timeFromAfar(20'000);
    return 0;
}
