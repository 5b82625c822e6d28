#include "ui/simulator/run/run_plots.h"

#include "ui/plots/time_plot.h"

#include <QVBoxLayout>

namespace lockscope::ui {

RunPlots::RunPlots(TimeAxis* axis, QWidget* parent) : QWidget(parent) {
    using Slice = const sim::Series::Slice&;
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    const auto addPlot = [&](const char* name, const QString& title, const QString& legend, const QString& pinnedLegend,
                             decltype(Line::value) value) {
        auto* plot = new TimePlot(title, this, axis);
        plot->setObjectName(name);
        plot->setLabels(TimePlot::Labels::None);
        column->addWidget(plot, 5);
        m_plots.push_back(plot);
        m_lines.push_back({plot, plot->addSeries(legend), false, value});
        m_lines.push_back({plot, plot->addSeries(pinnedLegend, true), true, value});
        return plot;
    };
    addPlot("throughput", tr("Throughput"), tr("operations/s"), tr("pinned"),
            [](Slice slice, double units) { return double(slice.completed) / units; });
    addPlot("conflicts", tr("Conflicts"), tr("lock found taken/s"), tr("pinned"),
            [](Slice slice, double units) { return double(slice.conflicts) / units; });
    m_expirations = addPlot("expirations", tr("Expirations"), {}, tr("pinned"),
                            [](Slice slice, double units) { return double(slice.expirations) / units; });
    TimePlot* waits = addPlot("waits", tr("Wait for a lock"), tr("p99"), tr("pinned p99"),
                              [](Slice slice, double) { return slice.acquired > 0 ? toMs(slice.waitP99) : qQNaN(); });
    m_lines.push_back({waits, waits->addSeries(tr("median")), false,
                       [](Slice slice, double) { return slice.acquired > 0 ? toMs(slice.waitP50) : qQNaN(); }});
    waits->setValueFormat([](double ms) { return describeDuration(fromSeconds(ms / 1000)); });
    waits->setLabels(TimePlot::Labels::Elapsed);
    column->setStretchFactor(waits, 6);
}

void RunPlots::display(const Simulation& simulation, const Simulation* pinned) {
    // As a rate, one lease in a short slice would read as dozens a second.
    const Duration slice = simulation.report.series.width;
    m_expirations->renameSeries(0, tr("leases that ran out, per %1").arg(describeDuration(slice)));
    for (const Line& line : m_lines) {
        const Simulation* source = line.pinned ? pinned : &simulation;
        line.plot->setSeriesVisible(line.series, source != nullptr);
        if (source != nullptr) {
            draw(line, *source, line.plot == m_expirations ? slice : 1s);
        }
    }
    const std::vector<TimeMark> marks = simulation.faultMarks();
    for (TimePlot* plot : m_plots) {
        plot->setMarks(marks);
    }
}

void RunPlots::draw(const Line& line, const Simulation& simulation, Duration unit) {
    const sim::Series& series = simulation.report.series;
    const double width = toSeconds(series.width);
    const bool cutShort = !simulation.finished || simulation.report.result.stopped;
    QList<double> times;
    QList<double> values;
    for (const sim::Series::Slice& slice : series.slices) {
        const Time start = series.width * times.size();
        if (cutShort && start + series.width > simulation.report.now) {
            break; // A slice that is still filling would look like a collapse.
        }
        times.append(std::min(toSeconds(start) + width / 2, toSeconds(simulation.report.now)));
        values.append(line.value(slice, width / toSeconds(unit)));
    }
    line.plot->setData(line.series, times, values);
}

} // namespace lockscope::ui
