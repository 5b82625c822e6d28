#include "core/sim/virtual/keyspace.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace lockscope::sim {
namespace {

enum Holds : size_t { HoldsString, HoldsHash, HoldsList, HoldsAnything };
enum class Effect { Reads, Shrinks, Grows };

Reply errorReply(std::string text) {
    return Reply::ofText(Reply::Type::Error, std::move(text));
}

Reply bulk(std::string text) {
    return Reply::ofText(Reply::Type::String, std::move(text));
}

Reply notAnInteger() {
    return errorReply("ERR value is not an integer or out of range");
}

std::optional<std::int64_t> strictInteger(std::string_view text) {
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

Reply fieldOf(const Keyspace::Entry* entry, std::string_view name) {
    if (entry == nullptr) {
        return {};
    }
    const auto& hash = std::get<Keyspace::Hash>(entry->value);
    const auto field = hash.find(name);
    return field == hash.end() ? Reply() : bulk(field->second);
}

} // namespace

struct Keyspace::Handler {
    std::string_view name;
    size_t fewestWords;
    Holds holds;
    Effect effect;
    Reply (Keyspace::*run)(Words, Entry*);
};

const Keyspace::Handler* Keyspace::handlerFor(std::string_view name) {
    static constexpr std::array<Handler, 17> handlers{{
        {"SET", 3, HoldsAnything, Effect::Grows, &Keyspace::set},
        {"GET", 2, HoldsString, Effect::Reads, &Keyspace::get},
        {"DEL", 2, HoldsAnything, Effect::Shrinks, &Keyspace::del},
        {"HGET", 3, HoldsHash, Effect::Reads, &Keyspace::hget},
        {"HSET", 4, HoldsHash, Effect::Grows, &Keyspace::hset},
        {"HMGET", 3, HoldsHash, Effect::Reads, &Keyspace::hmget},
        {"HINCRBY", 4, HoldsHash, Effect::Grows, &Keyspace::hincrby},
        {"PEXPIRE", 3, HoldsAnything, Effect::Shrinks, &Keyspace::pexpire},
        {"PTTL", 2, HoldsAnything, Effect::Reads, &Keyspace::pttl},
        {"SETNX", 3, HoldsAnything, Effect::Grows, &Keyspace::setnx},
        {"EXISTS", 2, HoldsAnything, Effect::Reads, &Keyspace::exists},
        {"HEXISTS", 3, HoldsHash, Effect::Reads, &Keyspace::hexists},
        {"HDEL", 3, HoldsHash, Effect::Shrinks, &Keyspace::hdel},
        {"RPUSH", 3, HoldsList, Effect::Grows, &Keyspace::rpush},
        {"LPOP", 2, HoldsList, Effect::Shrinks, &Keyspace::lpop},
        {"LINDEX", 3, HoldsList, Effect::Reads, &Keyspace::lindex},
        {"LREM", 4, HoldsList, Effect::Shrinks, &Keyspace::lrem},
    }};
    const auto* found = std::ranges::find(handlers, name, &Handler::name);
    return found == handlers.end() ? nullptr : found;
}

Reply Keyspace::execute(Words words) {
    const Handler* handler = handlerFor(words[0]);
    if (handler == nullptr || words.size() < handler->fewestWords) {
        if (words[0] == "TIME") {
            return Reply::ofItems({bulk(std::to_string(now / 1s)), bulk(std::to_string((now % 1s).count()))});
        }
        if (words[0] == "PUBLISH" && words.size() == 3) {
            return Reply::ofInteger(publish ? publish(words[1], words[2]) : 0);
        }
        return errorReply("ERR the virtual world has no such command");
    }
    if (full && handler->effect == Effect::Grows) {
        return errorReply("OOM command not allowed when used memory > 'maxmemory'.");
    }
    Entry* entry = find(words[1]);
    if (entry != nullptr && handler->holds != HoldsAnything && entry->value.index() != handler->holds) {
        return errorReply("WRONGTYPE Operation against a key holding the wrong kind of value");
    }
    if (m_memory > 0us && handler->effect != Effect::Reads) {
        while (!m_changes.empty() && m_changes.front().at <= now - m_memory) {
            m_changes.pop_front();
        }
        m_changes.push_back({now, std::string(words[1]), entry != nullptr ? std::optional(*entry) : std::nullopt});
    }
    return (this->*handler->run)(words, entry);
}

void Keyspace::undoRememberedWrites() {
    for (; !m_changes.empty() && m_changes.back().at > now - m_memory; m_changes.pop_back()) {
        Change& change = m_changes.back();
        if (change.before) {
            m_entries[change.key] = std::move(*change.before);
        } else {
            m_entries.erase(change.key);
        }
    }
}

void Keyspace::clear() {
    m_entries.clear();
    m_changes.clear();
}

void Keyspace::evictKeysWithExpiry() {
    std::erase_if(m_entries, [](const auto& item) { return item.second.expiry != never; });
}

std::map<std::string_view, const Keyspace::Entry*> Keyspace::entries(Time at) const {
    std::map<std::string_view, const Entry*> live;
    for (const auto& [key, entry] : m_entries) {
        if (entry.expiry > at) {
            live.emplace(key, &entry);
        }
    }
    return live;
}

Keyspace::Entry* Keyspace::find(std::string_view key) {
    const auto found = m_entries.find(key);
    if (found == m_entries.end()) {
        return nullptr;
    }
    if (found->second.expiry <= now) {
        m_entries.erase(found);
        return nullptr;
    }
    return &found->second;
}

Keyspace::Entry& Keyspace::create(std::string_view key) {
    return m_entries[std::string(key)];
}

void Keyspace::erase(std::string_view key) {
    m_entries.erase(m_entries.find(key));
}

template <class Value>
Value& Keyspace::valueOf(std::string_view key, Entry* entry) {
    return entry != nullptr ? std::get<Value>(entry->value) : create(key).value.emplace<Value>();
}

Reply Keyspace::get(Words /*words*/, Entry* entry) {
    return entry != nullptr ? bulk(std::get<std::string>(entry->value)) : Reply();
}

Reply Keyspace::set(Words words, Entry* entry) {
    bool onlyIfAbsent = false;
    Time expiry = never;
    for (size_t index = 3; index < words.size(); ++index) {
        if (words[index] == "NX") {
            onlyIfAbsent = true;
            continue;
        }
        if (words[index] != "PX" || ++index == words.size()) {
            return errorReply("ERR syntax error");
        }
        const auto leaseMs = strictInteger(words[index]);
        if (!leaseMs || *leaseMs <= 0) {
            return leaseMs ? errorReply("ERR invalid expire time in 'set' command") : notAnInteger();
        }
        expiry = now + *leaseMs * 1ms;
    }
    if (onlyIfAbsent && entry != nullptr) {
        return {};
    }
    Entry& written = entry != nullptr ? *entry : create(words[1]);
    written.value.emplace<std::string>(words[2]);
    written.expiry = expiry;
    return Reply::ofText(Reply::Type::Status, "OK");
}

Reply Keyspace::setnx(Words words, Entry* entry) {
    if (entry == nullptr) {
        create(words[1]).value.emplace<std::string>(words[2]);
    }
    return Reply::ofInteger(entry == nullptr ? 1 : 0);
}

Reply Keyspace::del(Words words, Entry* entry) {
    Reply existed = exists(words, entry);
    if (entry != nullptr) {
        erase(words[1]);
    }
    return existed;
}

Reply Keyspace::exists(Words /*words*/, Entry* entry) {
    return Reply::ofInteger(entry != nullptr ? 1 : 0);
}

Reply Keyspace::pexpire(Words words, Entry* entry) {
    const auto leaseMs = strictInteger(words[2]);
    if (!leaseMs) {
        return notAnInteger();
    }
    if (entry != nullptr) {
        entry->expiry = now + *leaseMs * 1ms;
    }
    return exists(words, entry);
}

Reply Keyspace::pttl(Words /*words*/, Entry* entry) {
    if (entry == nullptr) {
        return Reply::ofInteger(-2);
    }
    return Reply::ofInteger(entry->expiry == never ? -1 : wholeMs(entry->expiry - now));
}

Reply Keyspace::hget(Words words, Entry* entry) {
    return fieldOf(entry, words[2]);
}

Reply Keyspace::hmget(Words words, Entry* entry) {
    std::vector<Reply> values;
    values.reserve(words.size() - 2);
    for (const std::string_view name : words.subspan(2)) {
        values.push_back(fieldOf(entry, name));
    }
    return Reply::ofItems(std::move(values));
}

Reply Keyspace::hexists(Words words, Entry* entry) {
    return Reply::ofInteger(fieldOf(entry, words[2]).isNil() ? 0 : 1);
}

Reply Keyspace::hset(Words words, Entry* entry) {
    const bool added = valueOf<Hash>(words[1], entry).insert_or_assign(std::string(words[2]), words[3]).second;
    return Reply::ofInteger(added ? 1 : 0);
}

Reply Keyspace::hincrby(Words words, Entry* entry) {
    const Reply field = fieldOf(entry, words[2]);
    const auto before = field.isNil() ? 0 : strictInteger(field.text);
    const auto step = strictInteger(words[3]);
    if (!before || !step) {
        return step ? errorReply("ERR hash value is not an integer") : notAnInteger();
    }
    valueOf<Hash>(words[1], entry)[std::string(words[2])] = std::to_string(*before + *step);
    return Reply::ofInteger(*before + *step);
}

Reply Keyspace::hdel(Words words, Entry* entry) {
    if (entry == nullptr) {
        return Reply::ofInteger(0);
    }
    auto& hash = std::get<Hash>(entry->value);
    const auto removed = static_cast<std::int64_t>(hash.erase(std::string(words[2])));
    if (hash.empty()) {
        erase(words[1]);
    }
    return Reply::ofInteger(removed);
}

Reply Keyspace::rpush(Words words, Entry* entry) {
    auto& list = valueOf<List>(words[1], entry);
    list.emplace_back(words[2]);
    return Reply::ofInteger(std::ssize(list));
}

Reply Keyspace::lpop(Words words, Entry* entry) {
    if (entry == nullptr) {
        return {};
    }
    auto& list = std::get<List>(entry->value);
    Reply head = bulk(std::move(list.front()));
    list.pop_front();
    if (list.empty()) {
        erase(words[1]);
    }
    return head;
}

/// Only from the head.
Reply Keyspace::lindex(Words words, Entry* entry) {
    const auto index = static_cast<size_t>(strictInteger(words[2]).value_or(-1));
    const List* list = entry != nullptr ? &std::get<List>(entry->value) : nullptr;
    return list != nullptr && index < list->size() ? bulk((*list)[index]) : Reply();
}

/// Only with a count of 1.
Reply Keyspace::lrem(Words words, Entry* entry) {
    if (entry == nullptr) {
        return Reply::ofInteger(0);
    }
    auto& list = std::get<List>(entry->value);
    const auto found = std::ranges::find(list, words[3]);
    if (found == list.end()) {
        return Reply::ofInteger(0);
    }
    list.erase(found);
    if (list.empty()) {
        erase(words[1]);
    }
    return Reply::ofInteger(1);
}

} // namespace lockscope::sim
