#include "ui/common/save_dialog.h"

#include "ui/common/fields.h"

#include <QFileDialog>

namespace lockscope::ui {
namespace {

void prepareToSave(QFileDialog& dialog, const QString& suggestion) {
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggestion).suffix());
}

} // namespace

void chooseFileToSave(QWidget* parent, const QString& suggestion, const QString& filter,
                      const std::function<void(const QString&)>& onChosen) {
    auto* dialog = new QFileDialog(parent, {}, suggestion, filter);
    prepareToSave(*dialog, suggestion);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, onChosen);
    openOnce(dialog);
}

QString askSavePath(QWidget* parent, const QString& title, const QString& suggestion, const QString& filter) {
    QFileDialog dialog(parent, title, suggestion, filter);
    prepareToSave(dialog, suggestion);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

} // namespace lockscope::ui
