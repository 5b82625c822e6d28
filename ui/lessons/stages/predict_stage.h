#pragma once

#include "ui/lessons/stages/stage.h"

namespace lockscope::ui {

/// The story, and a question about how it ends.
class PredictStage : public Stage {
    Q_OBJECT

public:
    explicit PredictStage(const lessons::Lesson& lesson);

signals:
    void predicted(size_t answer);

private:
    QWidget* makeAnswers(const lessons::Lesson& lesson);
    static QWidget* makeSettings(const lessons::Lesson& lesson);
};

} // namespace lockscope::ui
