#include "ui/lessons/lessons_page.h"

#include "core/base/error.h"

namespace lockscope::ui {

LessonsPage::LessonsPage(QWidget* parent) : QWidget(parent) {}

void LessonsPage::openLesson(const QString& id) {
    throw InputError(tr("There is no lesson \"%1\".").arg(id));
}

void LessonsPage::setPresenting(bool presenting) {
    emit presentingChanged(presenting);
}

} // namespace lockscope::ui
