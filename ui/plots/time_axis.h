#pragma once

#include <QObject>
#include <optional>
#include <vector>

namespace lockscope::ui {

/// A stretch of time, in seconds.
struct TimeRange {
    double from = 0;
    double to = 1;

    double length() const { return to - from; }
    double middle() const { return (from + to) / 2; }
    bool contains(double time) const { return time >= from && time <= to; }
    bool operator==(const TimeRange&) const = default;
};

/// Maps a stretch of time to the pixels that show it.
struct TimeScale {
    TimeRange range;
    double left = 0;
    double width = 1;

    double x(double time) const { return left + (time - range.from) / range.length() * width; }
    double time(double pixel) const { return range.from + (pixel - left) * secondsPerPixel(); }
    double secondsPerPixel() const { return range.length() / width; }
};

/// The zoom and the pointed-at moment that several plots and timelines share.
class TimeAxis : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// All the time there is. The view follows it unless the user has zoomed in.
    TimeRange extent() const { return m_extent; }
    void setExtent(TimeRange extent);

    TimeRange view() const { return m_view; }
    /// Moved and narrowed to fit the extent.
    void setView(TimeRange view);
    bool zoomed() const { return m_view != m_extent; }
    void showAll() { setView(m_extent); }
    /// A factor above 1 zooms in. `anchor` keeps its place on the screen.
    void zoom(double factor, double anchor);
    void pan(double seconds) { setView({m_view.from + seconds, m_view.to + seconds}); }

    std::optional<double> hover() const { return m_hover; }
    void setHover(std::optional<double> time);

signals:
    void viewChanged();
    void hoverChanged();

private:
    TimeRange m_extent;
    TimeRange m_view;
    std::optional<double> m_hover;
};

/// A round distance between labels, of at least `seconds`.
double tickStep(double seconds);
/// The multiples of `step` within `range`.
std::vector<double> ticksIn(TimeRange range, double step);

/// "3.21 s", with the digits that tell apart two moments `precision` seconds from each other.
QString describeMoment(double seconds, double precision);

} // namespace lockscope::ui
