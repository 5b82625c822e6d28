#include "ui/common/message_boxes.h"

#include "core/base/error.h"
#include "ui/common/fields.h"
#include "ui/common/widgets.h"

#include <QMessageBox>
#include <QPushButton>

namespace lockscope::ui {

void showError(QWidget* parent, const QString& title, const QString& message) {
    auto* box = new QMessageBox(QMessageBox::Warning, title, typeset(message), QMessageBox::Close, parent);
    box->setTextFormat(Qt::PlainText);
    openOnce(box);
}

void reportingErrors(QWidget* parent, const QString& title, const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        showError(parent, title, error.message());
    }
}

bool confirm(QWidget* parent, const QString& title, const QString& message, const QString& yesText) {
    QMessageBox box(QMessageBox::Question, title, typeset(message), QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    const QPushButton* yes = box.addButton(yesText, QMessageBox::AcceptRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == yes;
}

} // namespace lockscope::ui
