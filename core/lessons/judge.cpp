#include "core/lessons/judge.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <QObject>
#include <algorithm>

namespace lockscope::lessons {

void checkAllowed(const Lesson& lesson, const sim::Scenario& attempt) {
    sim::Scenario rest = attempt;
    rest.seed = lesson.scenario.seed;
    QStringList offered;
    for (const sim::Field& field : lesson.editable) {
        const std::string value = field.get(attempt, 0);
        if (!field.choices.empty() && std::ranges::count(field.choices, value) == 0) {
            throw InputError(
                QObject::tr("This lesson does not offer %1 for %2.").arg(toQString(value), toQString(field.path())));
        }
        field.set(rest, 0, field.get(lesson.scenario, 0));
        offered << toQString(field.path());
    }
    if (rest != lesson.scenario) {
        throw InputError(QObject::tr("A fix for this lesson may change only %1.").arg(offered.join(", ")));
    }
}

Judgement judge(const Lesson& lesson, const sim::Scenario& attempt, const sim::Batch& batch) {
    checkAllowed(lesson, attempt);
    Judgement judgement{sim::runSeeds(attempt, seedsJudged, batch)};
    for (const Condition& requirement : lesson.requirements) {
        const auto misses = [&](const sim::Result& run) { return !requirement.metBy(run); };
        judgement.misses.push_back(static_cast<int>(std::ranges::count_if(judgement.runs, misses)));
    }
    const auto failed =
        std::ranges::find_if(judgement.runs, [&](const sim::Result& run) { return !lesson.metBy(run); });
    if (failed != judgement.runs.end()) {
        judgement.failedSeed = failed->seed;
    }
    return judgement;
}

QString explain(const Lesson& lesson, const Judgement& judgement) {
    const QString runs = describeCount(std::ssize(judgement.runs));
    const auto missed = std::ranges::find_if(judgement.misses, [](int misses) { return misses > 0; });
    if (missed == judgement.misses.end()) {
        return QObject::tr("The goal is met in all %1 runs, each with different timing.").arg(runs);
    }
    const size_t index = missed - judgement.misses.begin();
    const QString sentence =
        index == 0   ? QObject::tr("The goal is missed in %1 of %2 runs (%3).")
        : index == 1 ? QObject::tr("The failure is gone, but too little work gets done in %1 of %2 runs (%3).")
                     : QObject::tr("The failure is gone, but something else breaks in %1 of %2 runs (%3).");
    return sentence.arg(describeCount(*missed), runs, lesson.requirements[index].describe());
}

std::vector<std::vector<sim::Result>> runContenders(const Lesson& lesson, const sim::Batch& batch) {
    std::vector<sim::Scenario> scenarios;
    std::ranges::transform(lesson.contenders, std::back_inserter(scenarios), &Contender::scenario);
    return sim::runSeeds(scenarios, seedsCompared, batch);
}

double meanOf(const sim::Measure& measure, const std::vector<sim::Result>& runs) {
    double total = 0;
    for (const sim::Result& run : runs) {
        total += measure.of(run);
    }
    return runs.empty() ? 0 : total / static_cast<double>(runs.size());
}

} // namespace lockscope::lessons
