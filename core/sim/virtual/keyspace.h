#pragma once

#include "core/runtime/reply.h"
#include "core/runtime/scheduler.h"

#include <deque>
#include <map>
#include <memory>
#include <span>
#include <unordered_map>
#include <variant>

namespace lockscope::sim {

/// The data of a virtual Redis, and the few commands that locks and workloads use. A property test holds it to the
/// real one.
class Keyspace {
public:
    using Words = std::span<const std::string_view>;
    using Hash = std::map<std::string, std::string, std::less<>>;
    using List = std::deque<std::string>;

    struct Entry {
        bool exists() const { return value.index() != 0; }
        void erase() {
            value = std::monostate();
            expiry = never;
        }

        std::variant<std::monostate, std::string, Hash, List> value;
        Time expiry = never;
    };

    Reply execute(Words words);

    /// The server's own clock, which stands still during a command.
    Time now{};
    /// Like a server at its memory limit that may not evict.
    bool full = false;
    /// Returns how many subscribers heard.
    std::function<std::int64_t(std::string_view channel, std::string_view message)> publish;

    /// Keeps a replica, which each write reaches this much later.
    void replicate(Duration lag);
    /// Becomes what the replica has, and so loses the writes that are still on their way.
    void promoteReplica();
    void clear();
    void evictKeysWithExpiry();

    /// Those that have not expired, by name.
    std::map<std::string_view, const Entry*> entries(Time at) const;

private:
    struct Hasher : std::hash<std::string_view> {
        using is_transparent = void;
    };
    using Entries = std::unordered_map<std::string, Entry, Hasher, std::equal_to<>>;
    struct Change {
        Time at;
        std::vector<std::string> words; ///< None for an eviction.
    };
    struct Handler;
    static const Handler* handlerFor(std::string_view name);

    Entry& slotOf(std::string_view key);
    void sendToReplica(Words words);
    void updateReplica();

    // Each gets the entry of its key, which is absent or of the type that it works on.
    Reply get(Words words, Entry& entry);
    Reply set(Words words, Entry& entry);
    Reply setnx(Words words, Entry& entry);
    Reply del(Words words, Entry& entry);
    Reply exists(Words words, Entry& entry);
    Reply pexpire(Words words, Entry& entry);
    Reply pttl(Words words, Entry& entry);
    Reply hget(Words words, Entry& entry);
    Reply hmget(Words words, Entry& entry);
    Reply hexists(Words words, Entry& entry);
    Reply hset(Words words, Entry& entry);
    Reply hincrby(Words words, Entry& entry);
    Reply hdel(Words words, Entry& entry);
    Reply rpush(Words words, Entry& entry);
    Reply lpop(Words words, Entry& entry);
    Reply lindex(Words words, Entry& entry);
    Reply lrem(Words words, Entry& entry);

    Entries m_entries;
    Entries::value_type* m_latest = nullptr; ///< A script names the same key several times in a row.
    std::unique_ptr<Keyspace> m_replica;
    Duration m_lag{};
    std::deque<Change> m_changes;
};

} // namespace lockscope::sim
