#pragma once

#include "core/runtime/command.h"
#include "core/runtime/reply.h"

#include <memory>
#include <optional>

namespace lockscope::redis {

/// Appends the command in RESP. With `withSource`, a script goes as EVAL rather than EVALSHA.
void encodeCommand(const Command& command, bool withSource, std::string& output);

/// Turns a stream of RESP2 into replies, within bounded memory.
class ReplyReader {
public:
    static constexpr size_t largestReplyBytes = size_t(64) << 20;
    static constexpr size_t largestReplyItems = 1'000'000;

    ReplyReader();
    Q_DISABLE_COPY_MOVE(ReplyReader)
    ~ReplyReader();

    void feed(std::string_view bytes);

    /// The next whole reply, if there is one. Throws ServerError on a malformed or oversized one.
    std::optional<Reply> next();

    /// Forgets what was fed.
    void reset();

private:
    struct Builder;
    std::unique_ptr<Builder> m_builder;
};

} // namespace lockscope::redis
