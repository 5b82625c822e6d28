#include "core/lessons/lesson.h"

#include <QLocale>
#include <algorithm>

namespace lockscope::lessons {

const QString& Text::local() const {
    return QLocale().language() == QLocale::Chinese ? chinese : english;
}

bool Lesson::metBy(const sim::Result& result) const {
    return std::ranges::all_of(requirements, [&](const Condition& condition) { return condition.metBy(result); });
}

std::optional<size_t> Lesson::answerFor(const sim::Result& result) const {
    const auto right = std::ranges::find_if(answers, [&](const Answer& answer) { return answer.when.metBy(result); });
    return right == answers.end() ? std::nullopt : std::optional<size_t>(right - answers.begin());
}

sim::Scenario Lesson::atFullScale(const sim::Scenario& attempt) const {
    sim::Scenario large = fullScale;
    large.name = title.local().toStdString();
    for (const sim::Field& field : editable) {
        if (const std::string value = field.get(attempt, 0); value != field.get(scenario, 0)) {
            field.set(large, 0, value);
        }
    }
    return large;
}

} // namespace lockscope::lessons
