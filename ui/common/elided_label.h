#pragma once

#include "ui/common/widgets.h"

#include <QPainter>

namespace lockscope::ui {

/// One line that ends in "…" when there is no room for it, and never widens its layout.
class ElidedLabel final : public Label {
public:
    explicit ElidedLabel(const QString& text = {}, Tone tone = Tone::Normal) : Label(text, tone) {
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }

private:
    void paintEvent(QPaintEvent* event) override {
        if (const QString shown = fontMetrics().elidedText(text(), Qt::ElideRight, width()); shown != text()) {
            QPainter(this).drawText(rect(), Qt::AlignVCenter, shown);
        } else {
            Label::paintEvent(event);
        }
    }
};

} // namespace lockscope::ui
