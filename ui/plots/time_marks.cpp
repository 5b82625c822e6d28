#include "ui/plots/time_marks.h"

#include "ui/common/theme.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

namespace lockscope::ui {

TimeScale scaleAcross(const QWidget& widget, TimeRange view) {
    const double line = widget.fontMetrics().height();
    return {view, std::floor(4.75 * line), std::max(1.0, std::floor(widget.width() - 6.25 * line))};
}

QFont smallerFont(QFont font) {
    font.setPointSizeF(QFontInfo(font).pointSizeF() * 0.88);
    return font;
}

void drawMarks(QPainter& painter, const std::vector<TimeMark>& marks, const TimeScale& scale, const QRect& area) {
    constexpr int mostShaded = 12;
    const auto firstFrom = [&](double time) { return std::ranges::lower_bound(marks, time, {}, &TimeMark::from); };
    const auto end = std::ranges::upper_bound(marks, scale.range.to, {}, &TimeMark::from);
    const auto begin = firstFrom(scale.range.from);
    const double half = painter.fontMetrics().height() / 4.0;
    QColor shade = theme().colours().warning;
    shade.setAlpha(13);

    painter.save();
    painter.setClipRect(area.adjusted(-qRound(half), -area.top(), qRound(half), 0));
    if (end - begin <= mostShaded) {
        painter.setPen(QPen(theme().colours().warning, 1, Qt::DotLine));
        for (auto mark = begin - std::min<qsizetype>(begin - marks.begin(), mostShaded); mark != end; ++mark) {
            const double left = scale.x(std::max(mark->from, scale.range.from));
            const double right = scale.x(std::min(mark->to, scale.range.to));
            if (right > left) {
                painter.fillRect(QRectF(left, area.top(), right - left, area.height()), shade);
            }
            if (mark >= begin) {
                painter.drawLine(QLineF(left, area.top(), left, area.bottom()));
            }
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().colours().warning);
    for (auto mark = begin; mark < end; mark = std::max(mark + 1, firstFrom(scale.time(scale.x(mark->from) + half)))) {
        const QPointF tip(scale.x(mark->from), area.top());
        painter.drawPolygon(QPolygonF({tip, tip + QPointF(-half, -1.5 * half), tip + QPointF(half, -1.5 * half)}));
    }
    painter.restore();
}

const TimeMark* markNear(const std::vector<TimeMark>& marks, const TimeScale& scale, double time) {
    const double reach = 5 * scale.secondsPerPixel();
    auto mark = std::ranges::lower_bound(marks, time, {}, &TimeMark::from);
    if (mark != marks.begin() && (mark == marks.end() || time - (mark - 1)->from < mark->from - time)) {
        --mark;
    }
    return mark != marks.end() && std::abs(mark->from - time) <= reach ? &*mark : nullptr;
}

} // namespace lockscope::ui
