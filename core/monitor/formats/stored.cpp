#include "core/monitor/formats/stored.h"

namespace lockscope::monitor {

bool hasLockSize(std::int64_t bytes, Storage storage, Interest interest, bool expires) {
    constexpr std::int64_t leastForOneHolder = 68;
    constexpr std::int64_t mostForOneHolder = 256;
    constexpr std::int64_t mostWhenProbing = 16 << 10;
    constexpr std::int64_t most = 256 << 10;
    if (storage == Storage::String) {
        return interest >= Interest::Selected || bytes <= mostForOneHolder;
    }
    if (interest == Interest::Probe) {
        // The libraries that share a key among many holders all give it an expiry.
        return bytes >= leastForOneHolder && bytes <= (expires ? mostWhenProbing : mostForOneHolder);
    }
    return bytes <= most;
}

Command boundedRead(Storage storage, std::string_view key) {
    if (storage == Storage::String) {
        return Command("GETRANGE", key, 0, longestValue);
    }
    if (storage == Storage::List) {
        return Command("LRANGE", key, 0, mostMembers - 1);
    }
    const std::string_view scan = storage == Storage::Hash ? "HSCAN" : storage == Storage::Set ? "SSCAN" : "ZSCAN";
    // COUNT counts a member and its value apart.
    return Command(scan, key, 0, "COUNT", 2 * mostMembers + 2);
}

std::optional<std::vector<Entry>> entriesIn(Storage storage, Reply reply) {
    if (reply.failed() || reply.text.size() > longestValue) {
        return std::nullopt;
    }
    if (storage == Storage::String) {
        return std::vector<Entry>{{.member = std::move(reply.text)}};
    }
    if (storage != Storage::List && (reply.items.size() != 2 || reply.items[0].text != "0")) {
        return std::nullopt;
    }
    std::vector<Reply>& items = storage == Storage::List ? reply.items : reply.items[1].items;
    const size_t step = storage == Storage::Hash || storage == Storage::SortedSet ? 2 : 1;
    if (items.size() > step * mostMembers) {
        return std::nullopt;
    }
    std::vector<Entry> entries;
    for (size_t at = 0; at + step <= items.size(); at += step) {
        entries.push_back({std::move(items[at].text), step == 2 ? std::move(items[at + 1].text) : std::string()});
    }
    return entries;
}

} // namespace lockscope::monitor
