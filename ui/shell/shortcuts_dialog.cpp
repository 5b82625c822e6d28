#include "ui/shell/shortcuts_dialog.h"

#include "ui/common/fields.h"
#include "ui/common/widgets.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QMainWindow>
#include <QMenuBar>
#include <QRegularExpression>

namespace lockscope::ui {
namespace {

QList<Fact> menuShortcuts(const QMenuBar& menus) {
    static const QRegularExpression marks(R"(\(&.\)|&|…)");
    QList<Fact> shortcuts;
    for (const QAction* menu : menus.actions()) {
        for (const QAction* action : menu->menu()->actions()) {
            if (action->isEnabled() && !action->shortcut().isEmpty()) {
                shortcuts.append({action->shortcut().toString(QKeySequence::NativeText), action->text().remove(marks)});
            }
        }
    }
    return shortcuts;
}

QLayout* keyColumn(const QString& title, const QList<Fact>& keys) {
    auto* list = new FactList;
    list->setFacts(keys);
    auto* column = new QVBoxLayout;
    column->setSpacing(8);
    column->addWidget(caption(title));
    column->addWidget(list);
    column->addStretch();
    return column;
}

} // namespace

QDialog* shortcutsDialog(QMainWindow& window, const QList<Fact>& pageKeys) {
    auto* lists = new QHBoxLayout;
    lists->setSpacing(24);
    lists->addLayout(keyColumn(QObject::tr("Menus"), menuShortcuts(*window.menuBar())), 1);
    if (!pageKeys.isEmpty()) {
        lists->addLayout(keyColumn(QObject::tr("Other keys"), pageKeys), 1);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    auto* dialog = new QDialog(&window);
    dialog->setWindowTitle(QObject::tr("Keyboard shortcuts"));
    QVBoxLayout* column = dialogLayout(dialog, 58 * lists->count());
    column->addWidget(heading(QObject::tr("Shortcuts on this page")));
    column->addLayout(lists);
    column->addWidget(buttons);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    return dialog;
}

} // namespace lockscope::ui
