#include "ui/shell/shortcuts_dialog.h"

#include "ui/common/fact_list.h"
#include "ui/common/fields.h"
#include "ui/common/widgets.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QMainWindow>
#include <QMenuBar>

namespace lockscope::ui {

QDialog* shortcutsDialog(QMainWindow& window) {
    QList<Fact> shortcuts;
    for (const QAction* menu : window.menuBar()->actions()) {
        for (const QAction* action : menu->menu()->actions()) {
            if (!action->shortcut().isEmpty()) {
                shortcuts.append({action->shortcut().toString(QKeySequence::NativeText), action->iconText()});
            }
        }
    }
    auto* list = new FactList;
    list->setFacts(shortcuts);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    auto* dialog = new QDialog(&window);
    dialog->setWindowTitle(QObject::tr("Keyboard shortcuts"));
    QVBoxLayout* column = dialogLayout(dialog, 56);
    column->addWidget(heading(QObject::tr("Shortcuts on this page")));
    column->addWidget(list);
    column->addWidget(buttons);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    return dialog;
}

} // namespace lockscope::ui
