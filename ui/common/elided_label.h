#pragma once

#include "ui/common/widgets.h"

#include <QPainter>

namespace lockscope::ui {

/// One line that ends in "…" when there is no room for it, and never widens its layout.
class ElidedLabel final : public Label {
public:
    ElidedLabel() { setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred); }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter(this).drawText(rect(), Qt::AlignVCenter, fontMetrics().elidedText(text(), Qt::ElideRight, width()));
    }
};

} // namespace lockscope::ui
