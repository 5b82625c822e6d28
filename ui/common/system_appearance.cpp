#include "ui/common/system_appearance.h"

#include <QGuiApplication>
#include <QPalette>

namespace lockscope::ui {

bool followSystemAppearance(std::function<void(bool dark)> /*onChange*/) {
    const QPalette desktop = QGuiApplication::palette();
    return desktop.window().color().lightness() < desktop.windowText().color().lightness();
}

} // namespace lockscope::ui
