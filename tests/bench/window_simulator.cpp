// How long a frame of the plots and the timeline takes on a run of a million operations. Smooth is under 16 ms.

#include "core/sim/scenario_file.h"
#include "core/sim/virtual_run.h"
#include "ui/common/theme.h"
#include "ui/simulator/player/run_player.h"
#include "ui/simulator/player/timeline_view.h"
#include "ui/simulator/run/plots_pane.h"
#include "ui/simulator/run/simulation_runner.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QTest>
#include <cmath>
#include <cstdio>

namespace {

using namespace lockscope;

double msSince(const QElapsedTimer& timer) {
    return double(timer.nsecsElapsed()) / 1e6;
}

/// Times `change` and all the drawing that follows from it.
void timeFrames(const char* name, const std::function<void(int frame)>& change) {
    std::vector<double> frames;
    for (int frame = 0; frame < 100; ++frame) {
        QElapsedTimer timer;
        timer.start();
        change(frame);
        QCoreApplication::processEvents(); // Replots, which ask for paints.
        QCoreApplication::processEvents();
        frames.push_back(msSince(timer));
    }
    std::ranges::sort(frames);
    std::printf("  %-34s median %5.1f ms   worst %5.1f ms\n", name, frames[frames.size() / 2], frames.back());
}

ui::SimulationPtr runInBackground(const sim::Scenario& scenario) {
    ui::SimulationRunner runner;
    ui::SimulationPtr run;
    QEventLoop loop;
    QObject::connect(&runner, &ui::SimulationRunner::finished, [&](const ui::SimulationPtr& whole) { run = whole; });
    QObject::connect(&runner, &ui::SimulationRunner::ended, &loop, &QEventLoop::quit);
    runner.runVirtual(scenario);
    loop.exec();
    return run;
}

void measure(int clients) {
    const sim::Scenario scenario = sim::parseScenario(
        "workload = {think = '1ms', work = 'exp(1ms)', operation = 'counter'}\n"
        "lock = {lease = '12ms', retry = '2ms'}\nfaults = [{kind = 'pause', chance = 0.0001, for = '50ms'}]",
        {},
        {"workload.clients=" + std::to_string(clients), "workload.resources=" + std::to_string(clients * 4),
         "duration=" + std::to_string(4600 / clients) + "s"});
    QElapsedTimer timer;
    timer.start();
    const ui::SimulationPtr run = runInBackground(scenario);
    std::printf("%d clients, %lld operations, run in %.0f ms\n", clients,
                static_cast<long long>(run->report.result.completed), msSince(timer));

    ui::TimeAxis axis;
    axis.setExtent(run->extent());
    const double end = axis.extent().to;
    const auto zoomIn = [&](int frame) {
        const double length = end * std::pow(0.92, frame);
        axis.setView({(end - length) / 2, (end + length) / 2});
    };
    const auto present = [&](QWidget& widget) {
        axis.showAll();
        widget.resize(1200, 700);
        widget.show();
        QTest::qWait(100);
    };
    {
        ui::PlotsPane plots(&axis);
        plots.display(*run, nullptr);
        present(plots);
        timeFrames("plots: hover", [&](int frame) { axis.setHover(end * frame / 100); });
        timeFrames("plots: zoom", zoomIn);
    }
    ui::RunPlayer player(&axis);
    player.load(run);
    present(player);
    timeFrames("timeline: pan over nearly all",
               [&](int frame) { axis.setView({end * frame / 2000, end * (0.9 + frame / 2000.0)}); });
    timeFrames("timeline: zoom", zoomIn);
    axis.setView({end / 2, end / 2 + 0.01});
    timer.start();
    if (QTest::qWaitFor([&] { return player.timeline()->commandsInView().has_value(); }, 30'000)) {
        std::printf("  %-34s %.0f ms, in the background\n", "replay to the middle for commands", msSince(timer));
    }
    timeFrames("timeline: pan with commands", [&](int /*frame*/) { axis.pan(0.0001); });
    axis.showAll();
    timeFrames("timeline: scrub", [&](int frame) { player.seek(ui::fromSeconds(end * frame / 100)); });
}

} // namespace

int main(int argc, char** argv) {
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const QApplication application(argc, argv);
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    ui::theme().apply(ui::Appearance::Light);
    for (const int clients : {100, 4}) {
        measure(clients);
    }
}
