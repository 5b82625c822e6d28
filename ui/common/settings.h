#pragma once

#include "core/base/files.h"

#include <QSettings>

namespace lockscope::ui {

/// The window's own preferences and layout.
inline QSettings settings() {
    return {configPath("window.ini"), QSettings::IniFormat};
}

} // namespace lockscope::ui
