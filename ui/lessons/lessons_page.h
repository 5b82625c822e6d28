#pragma once

#include <QWidget>

namespace lockscope::sim {
struct Scenario;
}

namespace lockscope::ui {

/// The course: its contents, and one lesson at a time.
class LessonsPage : public QWidget {
    Q_OBJECT

public:
    explicit LessonsPage(QWidget* parent = nullptr);

    /// Throws InputError, with a suggestion, if there is no such lesson.
    void openLesson(const QString& id);
    /// Large type and stepping by key. F5 on the page starts it, and Esc ends it.
    void setPresenting(bool presenting);

signals:
    void simulatorRequested(const lockscope::sim::Scenario& scenario);
    /// The window should give the page all its room, or take it back.
    void presentingChanged(bool presenting);
};

} // namespace lockscope::ui
