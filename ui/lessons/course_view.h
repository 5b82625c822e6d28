#pragma once

#include "core/lessons/lesson.h"

#include <QScrollArea>

class QPushButton;

namespace lockscope::ui {

class Label;

/// The contents of the course, and how far the learner has come. Progress is kept between sittings.
class CourseView : public QScrollArea {
    Q_OBJECT

public:
    CourseView();

    void markSolved(const lessons::Lesson& lesson);

signals:
    void lessonChosen(const lockscope::lessons::Lesson& lesson, bool onRoute);

private:
    QWidget* makeRouteCard();
    QWidget* makeLessonCard(const lessons::Lesson& lesson);
    bool solved(const lessons::Lesson* lesson) const;
    const lessons::Lesson& nextOnRoute() const;
    void showProgress();

    QStringList m_solved;
    std::vector<std::pair<const lessons::Lesson*, Label*>> m_badges;
    Label* m_progress;
    QPushButton* m_startRoute;
};

} // namespace lockscope::ui
