#pragma once

#include "ui/plots/time_axis.h"

#include <QPointer>
#include <QWidget>
#include <functional>

class QKeyEvent;
class QMouseEvent;
class QWheelEvent;

namespace lockscope::ui {

/// Zooms, pans and points at a time axis from a widget's mouse and keys, the same way in every plot and timeline.
class TimeGestures : public QObject {
    Q_OBJECT

public:
    enum class Wheel { Zooms, ZoomsWithControl };

    /// Lives as long as `surface`. `scale` tells where the axis lies in it now.
    TimeGestures(QWidget* surface, TimeAxis* axis, std::function<TimeScale()> scale, Wheel wheel);

    /// What the keys zoom around while it is in view and nothing is pointed at.
    void setAnchor(double time) { m_anchor = time; }

signals:
    /// A press and release with no drag between them.
    void clicked(double time, QPointF point);

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void move(const QMouseEvent& event);
    bool turn(const QWheelEvent& event);
    bool press(const QKeyEvent& event);

    QPointer<TimeAxis> m_axis; ///< A shared axis may go first, and a dying widget still hears that it lost the focus.
    std::function<TimeScale()> m_scale;
    Wheel m_wheel;
    std::optional<double> m_anchor;
    double m_grabbedX = 0;
    bool m_dragging = false;
};

} // namespace lockscope::ui
