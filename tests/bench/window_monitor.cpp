// Times the monitor through the real window. No other Redis GUI can be driven here, so each figure stands beside its
// floor or its budget.

#include "core/runtime/worker.h"
#include "tests/support/client.h"
#include "tests/support/test.h"
#include "ui/monitor/locks_pane.h"
#include "ui/monitor/monitor_view.h"
#include "ui/monitor/source/lock_source.h"
#include "ui/monitor/table/lock_model.h"
#include "ui/monitor/table/lock_table.h"
#include "ui/shell/main_window.h"
#include "ui/shell/monitor_page.h"
#include "ui/shell/preferences.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QLineEdit>
#include <QRandomGenerator>
#include <algorithm>
#include <cstdio>
#include <ctime>

namespace lockscope {
namespace {

constexpr int lockCount = 100'000;
constexpr int otherKeys = 900'000;

double elapsedMs(const QElapsedTimer& timer) {
    return double(timer.nsecsElapsed()) / 1e6;
}

double cpuMs(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return double(time.tv_sec) * 1e3 + double(time.tv_nsec) / 1e6;
}

double residentMb() {
    QFile status("/proc/self/status");
    status.open(QIODevice::ReadOnly);
    return QRegularExpression("VmRSS:\\s*(\\d+)").match(status.readAll()).captured(1).toDouble() / 1024;
}

double percentile(std::vector<double> samples, double share) {
    std::ranges::sort(samples);
    return samples.at(size_t(share * double(samples.size() - 1)));
}

void runUntil(const std::function<bool()>& done) {
    QTimer waker;
    waker.start(20ms);
    while (!done()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

void runFor(std::chrono::milliseconds time) {
    QEventLoop loop;
    QTimer::singleShot(time, &loop, &QEventLoop::quit);
    loop.exec();
}

/// Waits for the first paint of the widget during which `shows` holds.
class PaintWatch : public QObject {
public:
    PaintWatch(QWidget* widget, std::function<bool()> shows) : m_shows(std::move(shows)) {
        widget->installEventFilter(this);
    }
    void wait() {
        runUntil([this] { return m_painted; });
    }

private:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        m_painted |= event->type() == QEvent::Paint && m_shows();
        return false;
    }

    std::function<bool()> m_shows;
    bool m_painted = false;
};

std::string tokenOf(std::uint64_t number) {
    return QString("9f1c2ab04e7d4c1f%1").arg(number, 16, 16, QChar('0')).toStdString();
}

void fill(test::Redis& redis, const std::string& prefix, int count) {
    std::vector<Command> batch;
    for (int number = 0; number < count; ++number) {
        batch.emplace_back("SET", prefix + std::to_string(number), tokenOf(number), "EX", "3000");
        if (batch.size() == 10'000 || number == count - 1) {
            redis.pipeline(std::exchange(batch, {}));
        }
    }
}

/// 10,000 changes a second: releases, new holders and renewals.
Task<> churn(Runtime& runtime, redis::Target target) {
    redis::Deployment server(runtime, std::move(target));
    co_await server.open();
    std::uint64_t step = 0;
    for (Time next = runtime.now();; next += 10ms) {
        for (int change = 0; change < 100; ++change, ++step) {
            const std::string key = "lock:order:" + std::to_string(step * 7919 % lockCount);
            server.send(step % 21 == 0  ? Command("DEL", key)
                        : step % 3 == 0 ? Command("EXPIRE", key, "3000")
                                        : Command("SET", key, tokenOf(step), "EX", "3000"));
        }
        co_await Runtime::sleepUntil(next);
    }
}

/// What app/window does, reporting each stage to timeStartUp.
int startAndReport() {
    ui::applyPreferences();
    ui::MainWindow window;
    PaintWatch frame(&window, [] { return true; });
    window.show();
    frame.wait();
    std::puts("window");
    std::fflush(stdout);
    window.resume();
    runUntil([&] { return window.monitors().currentView() != nullptr; });
    const ui::LockTable& table = window.monitors().currentView()->pane().table();
    PaintWatch(table.viewport(), [&] { return table.locks().rowCount() > 0; }).wait();
    std::puts("locks");
    return std::fflush(stdout);
}

void timeStartUp() {
    std::vector<double> toWindow;
    std::vector<double> toLocks;
    for (int run = 0; run < 5; ++run) {
        QProcess child;
        QElapsedTimer timer;
        timer.start();
        child.start(QCoreApplication::applicationFilePath(), {"start"});
        for (auto* samples : {&toWindow, &toLocks}) {
            while (!child.canReadLine() && child.waitForReadyRead()) {
            }
            if (child.readLine().isEmpty()) {
                qFatal("The window did not start");
            }
            samples->push_back(elapsedMs(timer));
        }
        child.waitForFinished();
    }
    std::printf("start to painted window      %7.0f ms   (budget 500)\n", percentile(toWindow, 0.5));
    std::printf("start to the sandbox's locks %7.0f ms\n", percentile(toLocks, 0.5));
}

void measureIdleCpu(const char* label) {
    runFor(1s);
    const double before = cpuMs(CLOCK_PROCESS_CPUTIME_ID);
    runFor(4s);
    std::printf("idle CPU, %-18s %7.1f %% of a core\n", label, (cpuMs(CLOCK_PROCESS_CPUTIME_ID) - before) / 40);
}

void timeChangeToPaint(test::Redis& redis, const ui::LockTable& table, const char* label) {
    std::vector<double> painted;
    std::vector<double> answered;
    for (int sample = 0; sample < 150; ++sample) {
        const std::string token = tokenOf(QRandomGenerator::global()->generate64());
        PaintWatch watch(table.viewport(), [&] { return *table.locks().at(0)->row->lock.owner() == token; });
        QElapsedTimer timer;
        timer.start();
        redis("SET", "lock:a-probe", token, "EX", "3000");
        answered.push_back(elapsedMs(timer));
        watch.wait();
        painted.push_back(elapsedMs(timer));
        runFor(std::chrono::milliseconds(sample % 30));
    }
    std::printf("change to painted row, %-6s p50 %5.1f ms, p99 %5.1f ms   (budget 50; the SET alone %.2f)\n", label,
                percentile(painted, 0.5), percentile(painted, 0.99), percentile(answered, 0.5));
}

/// The longest that the GUI thread is away from its event loop while `work` runs.
void measureStalls(const char* label, const std::function<void()>& work) {
    double longest = 0;
    double longestBusy = 0;
    QElapsedTimer gap;
    double busySince = cpuMs(CLOCK_THREAD_CPUTIME_ID);
    QTimer beat;
    beat.setTimerType(Qt::PreciseTimer);
    beat.callOnTimeout([&] {
        const double busy = cpuMs(CLOCK_THREAD_CPUTIME_ID);
        longest = std::max(longest, elapsedMs(gap));
        longestBusy = std::max(longestBusy, busy - std::exchange(busySince, busy));
        gap.start();
    });
    gap.start();
    beat.start(1ms);
    work();
    std::printf("longest stall, %-24s %5.1f ms   (budget 50; %.1f on the CPU)\n", label, longest, longestBusy);
}

void sortAndSearch(ui::LocksPane& pane) {
    auto* search = pane.findChild<QLineEdit*>("search");
    for (int column = int(ui::LockColumn::Held); column >= 0; --column) {
        pane.table().sortByColumn(column, Qt::AscendingOrder);
        runFor(600ms);
        for (const char letter : std::string_view("order:12")) {
            QTest::keyClick(search, letter);
            runFor(80ms);
        }
        search->clear();
        runFor(400ms);
    }
}

size_t rowsThatDiffer(test::Redis& redis, const ui::LockList& locks) {
    std::vector<Command> reads;
    reads.reserve(lockCount);
    for (int number = 0; number < lockCount; ++number) {
        reads.emplace_back("GET", "lock:order:" + std::to_string(number));
    }
    size_t differing = 0;
    int number = 0;
    for (const Reply& reply : redis.pipeline(std::move(reads))) {
        const monitor::RowPtr row = locks.held("lock:order:" + std::to_string(number++));
        differing += (row ? *row->lock.owner() : std::string()) != reply.text ? 1 : 0;
    }
    return differing;
}

ui::MonitorView& openAndList(ui::MainWindow& window, const test::Redis& redis) {
    window.open(redis.url());
    ui::MonitorView& view = *window.monitors().currentView();
    runUntil(
        [&] { return view.source().status().phase == monitor::Status::Phase::Ready && !view.source().locks().busy(); });
    return view;
}

void timeMonitor() {
    ui::applyPreferences();
    ui::MainWindow window;
    window.setWindowState(Qt::WindowNoState);
    window.resize(1360, 820);
    window.show();
    test::Redis redis;
    fill(redis, "lock:order:", 100);
    openAndList(window, redis);
    measureIdleCpu("100 locks");
    window.monitors().closePlace(QString(window.monitors().currentId()));

    fill(redis, "lock:order:", lockCount);
    fill(redis, "user:", otherKeys);
    QElapsedTimer timer;
    timer.start();
    measureStalls("listing", [&] { openAndList(window, redis); });
    ui::MonitorView& view = *window.monitors().currentView();
    std::printf("%d rows among %d keys listed in %.2f s, memory %.0f MB\n", view.pane().table().locks().rowCount(),
                lockCount + otherKeys, elapsedMs(timer) / 1000, residentMb());
    measureIdleCpu("100,000 locks");
    timeChangeToPaint(redis, view.pane().table(), "quiet");
    {
        const Worker writer([target = redis.target()](Runtime& runtime) { return churn(runtime, target); },
                            [](const QString& failure) { qFatal("%s", qPrintable(failure)); });
        timeChangeToPaint(redis, view.pane().table(), "churn");
        measureStalls("churn", [] { runFor(6s); });
        const double early = residentMb();
        measureStalls("churn, sort and search", [&] { sortAndSearch(view.pane()); });
        std::printf("memory under churn %.0f MB, 8 s later %.0f MB   (budget 250)\n", early, residentMb());
    }
    runFor(1s);
    std::printf("rows that differ from the server a second later: %zu\n", rowsThatDiffer(redis, view.source().locks()));
}

} // namespace
} // namespace lockscope

int main(int argc, char** argv) {
    lockscope::test::isolateFromUser();
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const QApplication application(argc, argv);
    if (QApplication::arguments().contains("start")) {
        return lockscope::startAndReport();
    }
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    lockscope::timeStartUp();
    lockscope::timeMonitor();
}
