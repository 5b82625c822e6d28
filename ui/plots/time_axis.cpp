#include "ui/plots/time_axis.h"

#include <QLocale>
#include <algorithm>
#include <cmath>

namespace lockscope::ui {
namespace {

constexpr double narrowestViewSeconds = 100e-6;

} // namespace

void TimeAxis::setExtent(TimeRange extent) {
    extent.to = std::max(extent.to, extent.from + narrowestViewSeconds);
    const bool follow = !zoomed();
    m_extent = extent;
    setView(follow ? extent : m_view);
}

void TimeAxis::setView(TimeRange view) {
    const double length = std::max(view.length(), narrowestViewSeconds);
    if (length >= m_extent.length()) {
        view = m_extent;
    } else {
        view.from = std::max(m_extent.from, std::min(view.from, m_extent.to - length));
        view.to = view.from + length;
    }
    if (view != m_view) {
        m_view = view;
        emit viewChanged();
    }
}

void TimeAxis::zoom(double factor, double anchor) {
    factor = std::min(factor, m_view.length() / narrowestViewSeconds);
    setView({anchor - (anchor - m_view.from) / factor, anchor + (m_view.to - anchor) / factor});
}

void TimeAxis::setHover(std::optional<double> time) {
    if (time != m_hover) {
        m_hover = time;
        emit hoverChanged();
    }
}

double tickStep(double seconds) {
    if (seconds > 10 && seconds <= 3600) {
        for (const double step : {15, 30, 60, 120, 300, 600, 1800, 3600}) {
            if (step >= seconds) {
                return step;
            }
        }
    }
    const double decade = std::pow(10, std::floor(std::log10(seconds)));
    for (const double multiple : {1, 2, 5}) {
        if (decade * multiple >= seconds) {
            return decade * multiple;
        }
    }
    return decade * 10;
}

std::vector<double> ticksIn(TimeRange range, double step) {
    std::vector<double> ticks;
    for (auto index = std::llround(std::ceil(range.from / step)); index * step <= range.to; ++index) {
        ticks.push_back(index * step);
    }
    return ticks;
}

QString describeMoment(double seconds, double precision) {
    const int decimals = std::clamp(static_cast<int>(std::ceil(-std::log10(precision) - 1e-9)), 0, 6);
    return QObject::tr("%1 s").arg(QLocale().toString(seconds, 'f', decimals));
}

} // namespace lockscope::ui
