#pragma once

#include "core/runtime/scheduler.h"
#include "ui/common/fact_list.h"
#include "ui/plots/time_axis.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QComboBox;
class QSlider;
class QToolButton;

namespace lockscope::ui {

class Label;

/// Play, pause, step, scrub and zoom. It asks for moves, and is told where the playhead is.
class PlaybackBar : public QWidget {
    Q_OBJECT

public:
    explicit PlaybackBar(TimeAxis* axis, QWidget* parent = nullptr);

    void setPlayhead(Time at);
    void setSteppable(bool steppable);
    bool playing() const { return m_frames.isActive(); }
    void setPlaying(bool play);
    /// Space, Left, Right, Home and End. False for any other key.
    bool press(int key);
    /// Those, and the timeline's own, with what they do.
    static QList<Fact> keys();

signals:
    void seekRequested(lockscope::Time at);
    void stepRequested(bool forward);

private:
    void advance();

    TimeAxis* m_axis;
    Time m_playhead{};
    QTimer m_frames;
    QElapsedTimer m_sinceFrame;
    QToolButton* m_back;
    QToolButton* m_play;
    QToolButton* m_forward;
    QSlider* m_scrubber;
    Label* m_time;
    QComboBox* m_speed;
};

} // namespace lockscope::ui
