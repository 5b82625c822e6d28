#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lockscope {

/// What became of a command: a value, the server's error, or no answer.
struct Reply {
    enum class Type : std::uint8_t {
        Nil,
        Integer,
        String,
        Status,
        Array,
        Error,   ///< The server refused it; `text` is its message.
        NotSent, ///< It never reached a server; `text` says why.
        Unknown, ///< It was sent and no answer came, so it may have run; `text` says why.
    };

    Type type = Type::Nil;
    std::int64_t integer = 0;
    std::string text;
    std::vector<Reply> items;

    static Reply ofInteger(std::int64_t number) { return {.type = Type::Integer, .integer = number}; }
    static Reply ofText(Type type, std::string text) { return {.type = type, .text = std::move(text)}; }
    static Reply ofItems(std::vector<Reply> items) { return {.type = Type::Array, .items = std::move(items)}; }

    bool isNil() const { return type == Type::Nil; }
    bool failed() const { return type >= Type::Error; }
    bool unanswered() const { return type > Type::Error; }

    /// Whether the server's error starts with `code`, such as "NOPERM" or "READONLY".
    bool isError(std::string_view code = {}) const { return type == Type::Error && text.starts_with(code); }

    bool operator==(const Reply&) const = default;
};

} // namespace lockscope
