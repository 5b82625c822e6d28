#include "ui/monitor/activity_plot.h"

#include "ui/monitor/source/lock_source.h"

namespace lockscope::ui {

ActivityPlot::ActivityPlot(const LockSource& source) : TimePlot(tr("Per second")) {
    static constexpr double narrowest = 30;
    static constexpr double widest = 300;
    setObjectName("activity");
    addSeries(tr("acquired"));
    addSeries(tr("released"));
    addSeries(tr("expired"));
    addSeries(tr("ended, cause unknown"), true);
    setSeriesVisible(Gone, false);
    setLabels(Labels::None); // Until the source has a time.
    setPlaceholder(tr("Activity appears here after a second."));

    connect(&source, &LockSource::updated, this, [this, &source, first = 0.0](const monitor::Update& update) mutable {
        setLabels(Labels::Clock);
        if (update.reset) {
            clear();
            first = 0;
        }
        double time = 0;
        for (const monitor::Activity& second : update.activity) {
            time = toSeconds(second.at.time_since_epoch());
            first = first > 0 ? first : time;
            append(Acquired, time, second.acquired);
            append(Released, time, second.released);
            append(Expired, time, second.expired);
            append(Gone, time, second.gone);
            if (second.gone > 0) {
                setSeriesVisible(Gone, true);
            }
        }
        if (time > 0) {

            slideTo(std::max(first, time - widest), std::max(time, first + narrowest));
        } else if (first == 0) {
            const double now = toSeconds(source.now().time_since_epoch());
            slideTo(now, now + narrowest);
        }
    });
}

} // namespace lockscope::ui
