#pragma once

#include "core/fit/fit.h"

namespace lockscope::fit {

struct Answer {
    QString question;
    QString text;
};

/// The questions that follow an incident, answered in words.
std::vector<Answer> answersOf(const Fit& fit, const Forecast& forecast);

std::string toJson(const Fit& fit, const Forecast& forecast);

} // namespace lockscope::fit
