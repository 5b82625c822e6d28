#pragma once

#include <QEvent>
#include <QScrollArea>
#include <algorithm>

namespace lockscope::ui {

/// As high as its wrapped content up to `lines` of text, and scrolls beyond that. A key or a token can be any length.
class CappedArea final : public QScrollArea {
public:
    CappedArea(QWidget* content, int lines) : m_lines(lines) {
        QSizePolicy policy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        policy.setHeightForWidth(true);
        setSizePolicy(policy);
        setFocusPolicy(Qt::NoFocus);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setWidgetResizable(true);
        setWidget(content);
        setStyleSheet("QScrollArea, QScrollArea > QWidget { background: transparent; }");
        content->setAutoFillBackground(false);
    }

    int heightForWidth(int width) const override {
        return std::min(widget()->heightForWidth(width), m_lines * fontMetrics().height());
    }
    QSize minimumSizeHint() const override { return {}; }

private:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::LayoutRequest) {
            updateGeometry();
        }
        return QScrollArea::event(event);
    }

    int m_lines;
};

} // namespace lockscope::ui
