#include "ui/simulator/player/violation_marks.h"

#include "ui/common/theme.h"

#include <QPainter>
#include <cmath>

namespace lockscope::ui {

std::vector<ViolationMark> violationMarks(const std::vector<sim::Violation>& violations, const TimelineLayout& layout) {
    std::vector<ViolationMark> marks;
    const auto place = [&](QPointF centre, int violation) {
        const auto taken = std::ranges::find_if(marks, [&](const ViolationMark& mark) {
            return mark.centre.y() == centre.y() && std::abs(mark.centre.x() - centre.x()) < layout.markWidth();
        });
        if (taken != marks.end()) {
            ++taken->others;
        } else {
            marks.push_back({centre, violation});
        }
    };
    for (const bool harm : {true, false}) {
        for (int index = 0; index < int(violations.size()); ++index) {
            const sim::Violation& violation = violations[index];
            if (violation.isHarm() != harm || !layout.scale.range.contains(toSeconds(violation.at))) {
                continue;
            }
            const double x = layout.scale.x(toSeconds(violation.at));
            place({x, layout.rulerBottom() - layout.markWidth() / 2}, index);
            if (const int row = layout.rowOf(violation.client); row >= 0) {
                place({x, layout.bar(row).center().y()}, index);
            }
        }
    }
    return marks;
}

void drawViolationMark(QPainter& painter, QPointF centre, bool harm) {
    const double half = painter.fontMetrics().height() * 0.36;
    const QPolygonF diamond({{0, -half}, {half, 0}, {0, half}, {-half, 0}});
    const Colours& colours = theme().colours();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(harm ? QPen(colours.surface, 1) : QPen(colours.danger, 1.3));
    painter.setBrush(harm ? colours.danger : colours.surface);
    painter.drawPolygon(diamond.translated(centre));
    painter.restore();
}

} // namespace lockscope::ui
