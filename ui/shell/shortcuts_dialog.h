#pragma once

class QDialog;
class QMainWindow;

namespace lockscope::ui {

/// Lists the shortcuts that the window's menus have now.
QDialog* shortcutsDialog(QMainWindow& window);

} // namespace lockscope::ui
