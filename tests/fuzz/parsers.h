#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace lockscope::test {

struct FuzzedParser {
    /// False if the parser refuses the input. Throws if it does so with anything but an InputError, or if what it
    /// accepts breaks a property, such as reading back from its printed form.
    bool (*check)(std::string_view input);
    std::vector<std::string> seeds; ///< All are accepted.
};

const std::map<std::string, FuzzedParser>& fuzzedParsers();

} // namespace lockscope::test
