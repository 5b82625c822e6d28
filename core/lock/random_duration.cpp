#include "core/lock/random_duration.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <QObject>
#include <QRegularExpression>
#include <cmath>
#include <numbers>

namespace lockscope::lock {
namespace {

constexpr double normalP99 = 2.3263478740408408;
constexpr double longestDrawUs = 1e15;

Duration roundedUs(double microseconds) {
    return Duration(std::llround(std::min(microseconds, longestDrawUs)));
}

double standardNormal(Random& random) {
    const double radius = std::sqrt(-2 * std::log(1 - random.fraction()));
    return radius * std::cos(2 * std::numbers::pi * random.fraction());
}

} // namespace

RandomDuration RandomDuration::parse(std::string_view text) {
    static const QRegularExpression call(R"(^(\w+) ?\(([^,()]*)(?:,([^,()]*))?\)$)");
    const QString typed = toQString(text).normalized(QString::NormalizationForm_KC).simplified().toLower();
    if (!typed.contains('(')) {
        return fixed(parseDuration(typed.toStdString()));
    }
    const auto match = call.match(typed);
    const QString name = match.captured(1);
    const auto argument = [&match](int group) { return parseDuration(match.captured(group).toStdString()); };
    if ((name == "exp" || name == "exponential") && !match.hasCaptured(3)) {
        return exponential(argument(2));
    }
    if ((name != "uniform" && name != "lognormal") || !match.hasCaptured(3)) {
        throw InputError(QObject::tr("\"%1\" is not a duration, exp(MEAN), uniform(LOW, HIGH) or "
                                     "lognormal(MEDIAN, P99)")
                             .arg(displayText(text, 60)));
    }
    const RandomDuration result{name == "uniform" ? Shape::Uniform : Shape::Lognormal, argument(2), argument(3)};
    if (result.second < result.first) {
        throw InputError(QObject::tr("in \"%1\" the smaller duration must come first").arg(displayText(text, 60)));
    }
    if (result.shape == Shape::Lognormal && result.first == 0us) {
        throw InputError(QObject::tr("in \"%1\" the median must be above zero").arg(displayText(text, 60)));
    }
    return result;
}

std::string RandomDuration::toString() const {
    if (shape == Shape::Fixed) {
        return writeDuration(first);
    }
    if (shape == Shape::Exponential) {
        return "exp(" + writeDuration(first) + ")";
    }
    return (shape == Shape::Uniform ? "uniform(" : "lognormal(") + writeDuration(first) + ", " + writeDuration(second) +
           ")";
}

Duration RandomDuration::draw(Random& random) const {
    const auto firstUs = static_cast<double>(first.count());
    switch (shape) {
    case Shape::Fixed:
        break;
    case Shape::Exponential:
        return roundedUs(-firstUs * std::log(1 - random.fraction()));
    case Shape::Uniform:
        return first + Duration(random.below((second - first).count() + 1));
    case Shape::Lognormal: {
        const double sigma = std::log(static_cast<double>(second.count()) / firstUs) / normalP99;
        return roundedUs(firstUs * std::exp(sigma * standardNormal(random)));
    }
    }
    return first;
}

} // namespace lockscope::lock
