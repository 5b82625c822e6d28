#include "core/sim/virtual/keyspace.h"

#include "core/sim/world.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace lockscope::sim {
namespace {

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

/// Creates it if the key is absent.
template <class Value>
Value& contentOf(Keyspace::Entry& entry) {
    return entry.exists() ? std::get<Value>(entry.value) : entry.value.emplace<Value>();
}

Reply fieldOf(const Keyspace::Entry& entry, std::string_view name) {
    if (!entry.exists()) {
        return {};
    }
    const auto& hash = std::get<Keyspace::Hash>(entry.value);
    const auto field = hash.find(name);
    return field == hash.end() ? Reply() : bulk(field->second);
}

} // namespace

struct Keyspace::Handler {
    enum Holds : size_t { Text = 1, Fields, Items, Anything }; // Indices into an entry's value.
    enum Effect { Reads, Shrinks, Grows };

    std::uint64_t code;
    size_t fewestWords;
    Holds holds;
    Effect effect;
    Reply (Keyspace::*run)(Words, Entry&);
};

const Keyspace::Handler* Keyspace::handlerFor(std::string_view name) {
    static constexpr std::array<Handler, 17> handlers{{
        {codeOf("SET"), 3, Handler::Anything, Handler::Grows, &Keyspace::set},
        {codeOf("GET"), 2, Handler::Text, Handler::Reads, &Keyspace::get},
        {codeOf("DEL"), 2, Handler::Anything, Handler::Shrinks, &Keyspace::del},
        {codeOf("HGET"), 3, Handler::Fields, Handler::Reads, &Keyspace::hget},
        {codeOf("HSET"), 4, Handler::Fields, Handler::Grows, &Keyspace::hset},
        {codeOf("HMGET"), 3, Handler::Fields, Handler::Reads, &Keyspace::hmget},
        {codeOf("HINCRBY"), 4, Handler::Fields, Handler::Grows, &Keyspace::hincrby},
        {codeOf("PEXPIRE"), 3, Handler::Anything, Handler::Shrinks, &Keyspace::pexpire},
        {codeOf("PTTL"), 2, Handler::Anything, Handler::Reads, &Keyspace::pttl},
        {codeOf("SETNX"), 3, Handler::Anything, Handler::Grows, &Keyspace::setnx},
        {codeOf("EXISTS"), 2, Handler::Anything, Handler::Reads, &Keyspace::exists},
        {codeOf("HEXISTS"), 3, Handler::Fields, Handler::Reads, &Keyspace::hexists},
        {codeOf("HDEL"), 3, Handler::Fields, Handler::Shrinks, &Keyspace::hdel},
        {codeOf("RPUSH"), 3, Handler::Items, Handler::Grows, &Keyspace::rpush},
        {codeOf("LPOP"), 2, Handler::Items, Handler::Shrinks, &Keyspace::lpop},
        {codeOf("LINDEX"), 3, Handler::Items, Handler::Reads, &Keyspace::lindex},
        {codeOf("LREM"), 4, Handler::Items, Handler::Shrinks, &Keyspace::lrem},
    }};
    const auto* found = std::ranges::find(handlers, codeOf(name), &Handler::code);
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
    if (full && handler->effect == Handler::Grows) {
        return errorReply("OOM command not allowed when used memory > 'maxmemory'.");
    }
    Entry& entry = slotOf(words[1]);
    if (entry.exists() && handler->holds != Handler::Anything && entry.value.index() != handler->holds) {
        return errorReply("WRONGTYPE Operation against a key holding the wrong kind of value");
    }
    if (m_replica && handler->effect != Handler::Reads) {
        sendToReplica(words);
    }
    return (this->*handler->run)(words, entry);
}

void Keyspace::replicate(Duration lag) {
    m_replica = std::make_unique<Keyspace>();
    m_lag = lag;
}

void Keyspace::promoteReplica() {
    updateReplica();
    m_changes.clear();
    m_entries = m_replica->m_entries;
    m_latest = nullptr;
}

void Keyspace::sendToReplica(Words words) {
    updateReplica();
    m_changes.push_back({now, {words.begin(), words.end()}});
}

void Keyspace::updateReplica() {
    for (; !m_changes.empty() && m_changes.front().at <= now - m_lag; m_changes.pop_front()) {
        const Change& change = m_changes.front();
        const std::vector<std::string_view> words(change.words.begin(), change.words.end());
        m_replica->now = change.at;
        if (words.empty()) {
            m_replica->evictKeysWithExpiry();
        } else {
            m_replica->execute(words);
        }
    }
}

void Keyspace::clear() {
    for (auto& [key, entry] : m_entries) {
        entry.erase();
    }
    m_changes.clear();
    if (m_replica) {
        m_replica->clear();
    }
}

void Keyspace::evictKeysWithExpiry() {
    for (auto& [key, entry] : m_entries) {
        if (entry.expiry != never) {
            entry.erase();
        }
    }
    if (m_replica) {
        sendToReplica({});
    }
}

std::map<std::string_view, const Keyspace::Entry*> Keyspace::entries(Time at) const {
    std::map<std::string_view, const Entry*> live;
    for (const auto& [key, entry] : m_entries) {
        if (entry.exists() && entry.expiry > at) {
            live.emplace(key, &entry);
        }
    }
    return live;
}

/// An absent key keeps its slot, since a run uses the same few keys over and over.
Keyspace::Entry& Keyspace::slotOf(std::string_view key) {
    if (m_latest == nullptr || m_latest->first != key) {
        const auto found = m_entries.find(key);
        m_latest = found != m_entries.end() ? &*found : &*m_entries.emplace(key, Entry()).first;
    }
    Entry& entry = m_latest->second;
    if (entry.expiry <= now) {
        entry.erase();
    }
    return entry;
}

Reply Keyspace::get(Words /*words*/, Entry& entry) {
    return entry.exists() ? bulk(std::get<std::string>(entry.value)) : Reply();
}

Reply Keyspace::set(Words words, Entry& entry) {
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
    if (onlyIfAbsent && entry.exists()) {
        return {};
    }
    entry.value.emplace<std::string>(words[2]);
    entry.expiry = expiry;
    return Reply::ofText(Reply::Type::Status, "OK");
}

Reply Keyspace::setnx(Words words, Entry& entry) {
    if (entry.exists()) {
        return Reply::ofInteger(0);
    }
    entry.value.emplace<std::string>(words[2]);
    return Reply::ofInteger(1);
}

Reply Keyspace::del(Words words, Entry& entry) {
    Reply existed = exists(words, entry);
    entry.erase();
    return existed;
}

Reply Keyspace::exists(Words /*words*/, Entry& entry) {
    return Reply::ofInteger(entry.exists() ? 1 : 0);
}

Reply Keyspace::pexpire(Words words, Entry& entry) {
    const auto leaseMs = strictInteger(words[2]);
    if (!leaseMs) {
        return notAnInteger();
    }
    if (entry.exists()) {
        entry.expiry = now + *leaseMs * 1ms;
    }
    return exists(words, entry);
}

Reply Keyspace::pttl(Words /*words*/, Entry& entry) {
    if (!entry.exists()) {
        return Reply::ofInteger(-2);
    }
    return Reply::ofInteger(entry.expiry == never ? -1 : wholeMs(entry.expiry - now));
}

Reply Keyspace::hget(Words words, Entry& entry) {
    return fieldOf(entry, words[2]);
}

Reply Keyspace::hmget(Words words, Entry& entry) {
    std::vector<Reply> values;
    values.reserve(words.size() - 2);
    for (const std::string_view name : words.subspan(2)) {
        values.push_back(fieldOf(entry, name));
    }
    return Reply::ofItems(std::move(values));
}

Reply Keyspace::hexists(Words words, Entry& entry) {
    return Reply::ofInteger(fieldOf(entry, words[2]).isNil() ? 0 : 1);
}

Reply Keyspace::hset(Words words, Entry& entry) {
    const bool added = contentOf<Hash>(entry).insert_or_assign(std::string(words[2]), words[3]).second;
    return Reply::ofInteger(added ? 1 : 0);
}

Reply Keyspace::hincrby(Words words, Entry& entry) {
    const Reply field = fieldOf(entry, words[2]);
    const auto before = field.isNil() ? 0 : strictInteger(field.text);
    const auto step = strictInteger(words[3]);
    if (!before || !step) {
        return step ? errorReply("ERR hash value is not an integer") : notAnInteger();
    }
    contentOf<Hash>(entry)[std::string(words[2])] = std::to_string(*before + *step);
    return Reply::ofInteger(*before + *step);
}

Reply Keyspace::hdel(Words words, Entry& entry) {
    if (!entry.exists()) {
        return Reply::ofInteger(0);
    }
    auto& hash = std::get<Hash>(entry.value);
    const auto removed = static_cast<std::int64_t>(hash.erase(std::string(words[2])));
    if (hash.empty()) {
        entry.erase();
    }
    return Reply::ofInteger(removed);
}

Reply Keyspace::rpush(Words words, Entry& entry) {
    auto& list = contentOf<List>(entry);
    list.emplace_back(words[2]);
    return Reply::ofInteger(std::ssize(list));
}

Reply Keyspace::lpop(Words /*words*/, Entry& entry) {
    if (!entry.exists()) {
        return {};
    }
    auto& list = std::get<List>(entry.value);
    Reply head = bulk(std::move(list.front()));
    list.pop_front();
    if (list.empty()) {
        entry.erase();
    }
    return head;
}

/// Only from the head.
Reply Keyspace::lindex(Words words, Entry& entry) {
    const auto index = static_cast<size_t>(strictInteger(words[2]).value_or(-1));
    const List* list = entry.exists() ? &std::get<List>(entry.value) : nullptr;
    return list != nullptr && index < list->size() ? bulk((*list)[index]) : Reply();
}

/// Only with a count of 1.
Reply Keyspace::lrem(Words words, Entry& entry) {
    if (!entry.exists()) {
        return Reply::ofInteger(0);
    }
    auto& list = std::get<List>(entry.value);
    const auto found = std::ranges::find(list, words[3]);
    if (found == list.end()) {
        return Reply::ofInteger(0);
    }
    list.erase(found);
    if (list.empty()) {
        entry.erase();
    }
    return Reply::ofInteger(1);
}

} // namespace lockscope::sim
