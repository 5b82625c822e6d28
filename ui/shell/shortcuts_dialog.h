#pragma once

#include "ui/common/fact_list.h"

class QDialog;
class QMainWindow;

namespace lockscope::ui {

/// Lists the shortcuts of the window's menus that work now, beside the page's keys that are in no menu.
QDialog* shortcutsDialog(QMainWindow& window, const QList<Fact>& pageKeys);

} // namespace lockscope::ui
