#include "core/base/duration.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <QHash>
#include <QObject>
#include <QRegularExpression>
#include <cmath>

namespace lockscope {
namespace {

constexpr Duration longestDuration = 24h * 3650;

Duration unitNamed(const QString& name) {
    static const QHash<QString, Duration> units{
        {"us", 1us},  {"µs", 1us},   {"μs", 1us},     {"microsecond", 1us}, {"microseconds", 1us},
        {"ms", 1ms},  {"msec", 1ms}, {"millis", 1ms}, {"millisecond", 1ms}, {"milliseconds", 1ms},
        {"s", 1s},    {"sec", 1s},   {"secs", 1s},    {"second", 1s},       {"seconds", 1s},
        {"m", 1min},  {"min", 1min}, {"mins", 1min},  {"minute", 1min},     {"minutes", 1min},
        {"h", 1h},    {"hr", 1h},    {"hour", 1h},    {"hours", 1h},        {"d", 24h},
        {"day", 24h}, {"days", 24h}};
    return units.value(name, Duration::zero());
}

} // namespace

Duration parseDuration(std::string_view text) {
    static const QRegularExpression part(R"(([0-9]+\.?[0-9]*|\.[0-9]+) ?(\p{L}+) ?)");
    const QString typed = toQString(text).simplified().toLower();
    if (typed == "0") {
        return {};
    }
    double microseconds = 0;
    qsizetype position = 0;
    do {
        const auto match =
            part.match(typed, position, QRegularExpression::NormalMatch, QRegularExpression::AnchorAtOffsetMatchOption);
        const Duration unit = unitNamed(match.captured(2));
        if (unit == Duration::zero()) {
            throw InputError(QObject::tr("\"%1\" is not a duration: write a number and a unit, such as 250us, 10ms, "
                                         "1.5s or 2m")
                                 .arg(displayText(text, 60)));
        }
        microseconds += match.captured(1).toDouble() * static_cast<double>(unit.count());
        position = match.capturedEnd();
    } while (position < typed.size());
    if (microseconds > static_cast<double>(longestDuration.count())) {
        throw InputError(QObject::tr("\"%1\" is longer than the limit of 10 years").arg(displayText(text, 60)));
    }
    return Duration(std::llround(microseconds));
}

std::string writeDuration(Duration duration) {
    if (duration >= 2min && duration % 1min == 0us) {
        return std::to_string(duration / 1min) + "m";
    }
    if (duration >= 1s && duration % 1ms == 0us) {
        return QString::number(toSeconds(duration), 'g', 15).toStdString() + "s";
    }
    if (duration >= 1ms) {
        return QString::number(toMs(duration), 'g', 15).toStdString() + "ms";
    }
    return std::to_string(duration.count()) + "us";
}

QString describeDuration(Duration duration) {
    const auto count = [duration](Duration unit) {
        const double value = static_cast<double>(duration.count()) / static_cast<double>(unit.count());
        return QString::number(value < 10 ? std::round(value * 10) / 10 : std::round(value));
    };
    if (duration == 0us) {
        return QObject::tr("%1 ms").arg(0);
    }
    if (duration < 1ms) {
        return QObject::tr("%1 µs").arg(duration.count());
    }
    if (duration < 1s) {
        return QObject::tr("%1 ms").arg(count(1ms));
    }
    if (duration < 2min) {
        return QObject::tr("%1 s").arg(count(1s));
    }
    if (duration < 2h) {
        return QObject::tr("%1 min").arg(count(1min));
    }
    return duration < 48h ? QObject::tr("%1 h").arg(count(1h)) : QObject::tr("%1 d").arg(count(24h));
}

} // namespace lockscope
