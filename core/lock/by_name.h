#pragma once

#include <string>
#include <unordered_map>

namespace lockscope::lock {

struct NameHasher {
    using is_transparent = void;
    /// Not noexcept, which makes libstdc++ store each name's hash instead of working it out again in every search.
    size_t operator()(std::string_view name) const { return std::hash<std::string_view>()(name); }
};

/// A hash table that can be searched with a string_view. Its order must never reach a history, which has to be the same
/// with every standard library.
template <class Value>
using ByName = std::unordered_map<std::string, Value, NameHasher, std::equal_to<>>;

} // namespace lockscope::lock
