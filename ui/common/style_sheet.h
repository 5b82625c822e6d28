#pragma once

#include "ui/common/theme.h"

namespace lockscope::ui {

QString styleSheetOf(const Theme& look);

} // namespace lockscope::ui
