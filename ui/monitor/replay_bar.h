#pragma once

#include <QWidget>

namespace lockscope::ui {

class ReplaySource;

/// Play, pause and the scrubber of a recording.
class ReplayBar : public QWidget {
    Q_OBJECT
public:
    explicit ReplayBar(ReplaySource& source);
};

} // namespace lockscope::ui
