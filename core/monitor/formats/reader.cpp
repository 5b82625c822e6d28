#include "core/monitor/formats/reader.h"

#include "core/monitor/formats/companion_reader.h"
#include "core/monitor/formats/stored.h"
#include "core/monitor/formats/tokens.h"
#include "core/monitor/wall_time.h"

#include <algorithm>
#include <numeric>

namespace lockscope::monitor {

Verdict verdictOn(const Reply& failure) {
    if (failure.isError("NOPERM") || failure.isError("ERR unknown command")) {
        return Verdict::Refused;
    }
    if (failure.isError("MOVED") || failure.isError("ASK")) {
        return Verdict::Redirected;
    }
    return failure.isError("WRONGTYPE") ? Verdict::NotALock : Verdict::Unanswered;
}

/// One call of read(). Every key that is not settled yet takes one step in each round trip.
class Reader::Batch {
public:
    Batch(Reader& reader, std::shared_ptr<redis::Node> node, std::vector<Candidate> candidates);
    Task<std::vector<Reading>> run();

private:
    enum class Step : std::uint8_t { Measure, Read, Settled };

    struct Progress {
        Step step = Step::Read;
        Storage storage = Storage::Unknown;
        bool askType = false;
        bool askIdle = false;
        bool askTtl = false;
        bool sawEmpty = false;
    };

    Progress firstStep(const Candidate& candidate) const;
    Task<bool> isSafe(Command command);
    Task<> prepare(const std::vector<size_t>& pending);
    void ask(size_t index);
    void absorbMeasures(size_t index);
    void absorbContent(size_t index);
    bool settledByTrouble(size_t index, const Reply& reply);
    void settle(size_t index, Verdict verdict, std::optional<std::int64_t> counter = {});

    Reply& nextReply() { return m_replies[m_taken++].value(); }

    Reader& m_reader;
    std::shared_ptr<redis::Node> m_node; ///< Null if the deployment routes each command.
    Link& m_link;
    std::vector<Candidate> m_candidates;
    std::vector<Progress> m_progress;
    std::vector<Reading> m_readings;
    std::vector<Companions> m_companions;
    std::vector<Future<Reply>> m_replies;
    size_t m_taken = 0;
    std::int64_t m_nowMs = 0;
    bool m_canMeasure = false;
    bool m_canAskIdle = false;
};

Reader::Batch::Batch(Reader& reader, std::shared_ptr<redis::Node> node, std::vector<Candidate> candidates)
    : m_reader(reader),
      m_node(std::move(node)),
      m_link(m_node ? static_cast<Link&>(m_node->connection()) : reader.m_deployment),
      m_candidates(std::move(candidates)),
      m_readings(m_candidates.size()),
      m_nowMs(unixMs(wallNow())) {
    m_progress.reserve(m_candidates.size());
    for (size_t index = 0; index < m_candidates.size(); ++index) {
        m_progress.push_back(firstStep(m_candidates[index]));
        Lock& lock = m_readings[index].lock;
        lock.key = std::move(m_candidates[index].key);
        lock.db = reader.m_deployment.target().database;
        lock.readAtMs = m_nowMs;
        if (m_node) {
            lock.node = m_node->name();
        }
        if (m_progress[index].step == Step::Settled) {
            m_readings[index].verdict = Verdict::NotALock;
        }
    }
}

Reader::Batch::Progress Reader::Batch::firstStep(const Candidate& candidate) const {
    const Catalogue& catalogue = m_reader.m_catalogue;
    if (const Format* format = candidate.expected) {
        return {Step::Read, format->protocol == Protocol::RedissonPermits ? Storage::String : format->storage};
    }
    if (catalogue.lockBehind(candidate.key)) {
        return {Step::Settled};
    }
    const bool maybeString = candidate.storage == Storage::Unknown || candidate.storage == Storage::String;
    const bool wanted = candidate.interest >= Interest::Selected ||
                        (candidate.interest == Interest::Named && catalogue.namesOnlyLocks(candidate.key));
    return maybeString && wanted ? Progress{Step::Read, Storage::String} : Progress{Step::Measure, candidate.storage};
}

Task<std::vector<Reading>> Reader::Batch::run() {
    constexpr int mostRounds = 8;
    std::vector<size_t> pending(m_candidates.size());
    std::iota(pending.begin(), pending.end(), 0);
    for (int round = 0; round < mostRounds; ++round) {
        std::erase_if(pending, [this](size_t index) { return m_progress[index].step == Step::Settled; });
        if (pending.empty()) {
            break;
        }
        co_await prepare(pending);
        m_replies.clear();
        m_replies.reserve(2 * pending.size());
        for (const size_t index : pending) {
            ask(index);
        }
        co_await untilAnswered(m_replies);
        m_taken = 0;
        m_nowMs = unixMs(wallNow());
        for (const size_t index : pending) {
            m_progress[index].step == Step::Measure ? absorbMeasures(index) : absorbContent(index);
        }
    }
    co_await readCompanions(m_reader.m_deployment, m_companions);
    co_await countWaiters(m_reader.m_deployment, m_companions, isSafe(Command("PUBSUB", "NUMSUB")));
    for (Reading& reading : m_readings) {
        if (const auto node = m_node ? nullptr : m_reader.m_deployment.nodeFor(reading.lock.key)) {
            reading.lock.node = node->name();
        }
    }
    co_return std::move(m_readings);
}

/// A proxy hangs up on commands that it does not know, which would fail the whole pipeline.
Task<bool> Reader::Batch::isSafe(Command command) {
    const std::string name(command.name());
    if (m_reader.m_safeCommands.contains(name)) {
        co_return true;
    }
    const auto node = m_node ? m_node : m_reader.m_deployment.nodeFor(m_readings.front().lock.key);
    if (!node) {
        co_return false;
    }
    const Reply reply = co_await node->ask(std::move(command));
    const bool answered = !reply.failed() || reply.isError("NOPERM") || verdictOn(reply) == Verdict::Redirected;
    if (answered) {
        m_reader.m_safeCommands.insert(name);
    }
    co_return answered;
}

Task<> Reader::Batch::prepare(const std::vector<size_t>& pending) {
    const std::string& key = m_readings[pending.front()].lock.key;
    const bool measures =
        std::ranges::any_of(pending, [this](size_t at) { return m_progress[at].step == Step::Measure; });
    const bool wantsIdle = std::ranges::any_of(pending, [this](size_t at) { return m_candidates[at].wantIdle; });
    if (measures) {
        m_canMeasure = co_await isSafe(Command("MEMORY", "USAGE", key));
    }
    if (wantsIdle) {
        m_canAskIdle = co_await isSafe(Command("OBJECT", "IDLETIME", key));
    }
    // From Redis 7.2 on, a connection can ask that its reads do not count as accesses.
    if (m_node && (measures || wantsIdle)) {
        const std::uint64_t generation = m_node->connection().generation();
        if (std::exchange(m_reader.m_untouching[m_node->name()], generation) != generation) {
            const Command noTouch("CLIENT", "NO-TOUCH", "ON");
            if (co_await isSafe(noTouch)) {
                m_link.send(noTouch);
            }
        }
    }
}

void Reader::Batch::ask(size_t index) {
    const std::string& key = m_readings[index].lock.key;
    Progress& progress = m_progress[index];
    const auto send = [this](Command command) { m_replies.push_back(m_link.send(std::move(command))); };
    if (progress.step == Step::Measure) {
        progress.askType = progress.storage == Storage::Unknown;
        if (progress.askType) {
            send(Command("TYPE", key));
        }
        if (m_canMeasure) {
            send(Command("MEMORY", "USAGE", key, "SAMPLES", 256));
        }
        // Only a probe is judged by its expiry.
        progress.askTtl = !m_canMeasure || m_candidates[index].interest == Interest::Probe;
    } else {
        progress.askTtl = true;
        progress.askIdle = std::exchange(m_candidates[index].wantIdle, false) && m_canAskIdle;
        if (progress.askIdle) {
            send(Command("OBJECT", "IDLETIME", key));
        }
        send(boundedRead(progress.storage, key));
    }
    if (progress.askTtl) {
        send(Command("PTTL", key));
    }
}

void Reader::Batch::absorbMeasures(size_t index) {
    Progress& progress = m_progress[index];
    const Reply* type = progress.askType ? &nextReply() : nullptr;
    const Reply* usage = m_canMeasure ? &nextReply() : nullptr;
    const Reply* ttl = progress.askTtl ? &nextReply() : nullptr;
    // A key that cannot be measured may still be readable, and if not, reading it says why.
    const bool measured = usage != nullptr && !usage->isError();
    for (const Reply* reply : {ttl, type, measured ? usage : nullptr}) {
        if (reply != nullptr && settledByTrouble(index, *reply)) {
            return;
        }
    }
    if ((ttl != nullptr && ttl->integer == -2) || (type != nullptr && type->text == "none") ||
        (measured && usage->isNil())) {
        return settle(index, Verdict::Gone);
    }
    progress.storage = type != nullptr ? storageNamed(type->text) : progress.storage;
    progress.step = Step::Read;

    const std::string& key = m_readings[index].lock.key;
    Interest interest = m_candidates[index].interest;
    const bool wrongType = progress.storage == Storage::Unknown || progress.storage == Storage::List ||
                           (interest == Interest::Probe && progress.storage == Storage::String);
    if (interest == Interest::Named && m_reader.m_catalogue.namesOnlyLocks(key)) {
        interest = Interest::Selected;
    }
    const bool expires = ttl != nullptr && ttl->integer >= 0;
    if (wrongType ||
        (measured && !hasLockSize(usage->integer - std::ssize(key), progress.storage, interest, expires))) {
        settle(index, Verdict::NotALock);
    }
}

void Reader::Batch::absorbContent(size_t index) {
    Progress& progress = m_progress[index];
    Reading& reading = m_readings[index];
    Lock& lock = reading.lock;
    if (const Reply* idle = progress.askIdle ? &nextReply() : nullptr; idle != nullptr && idle->integer > 1) {
        lock.idleMs = (idle->integer - 1) * 1000; // The server's clock for this ticks once a second.
    }
    Reply& content = nextReply();
    const Reply& ttl = nextReply();
    if (content.isError("WRONGTYPE")) {
        progress = {Step::Measure};
        return;
    }
    if (settledByTrouble(index, content) || settledByTrouble(index, ttl)) {
        return;
    }
    lock.readAtMs = m_nowMs;
    if (ttl.integer == -2) {
        return settle(index, Verdict::Gone);
    }
    const bool isString = progress.storage == Storage::String;
    // A missing key reads as an empty one, and it may have been set between the two commands.
    const bool empty = isString ? content.text.empty() : content.items.size() == 2 && content.items[1].items.empty();
    if (empty && !std::exchange(progress.sawEmpty, true)) {
        return;
    }
    lock.ttlMs = ttl.integer >= 0 ? std::optional(ttl.integer) : std::nullopt;
    const Catalogue& catalogue = m_reader.m_catalogue;
    const Interest interest = m_candidates[index].interest;
    if (isString) {
        const std::optional<std::int64_t> counter =
            content.text.size() < 10 ? parseInteger(content.text) : std::nullopt;
        // Redis keeps one object for each small number, so its idle time is not this key's.
        if (counter >= 0 && counter < 10'000) {
            lock.idleMs.reset();
        }
        const bool isLock =
            content.text.size() <= longestValue && catalogue.decodeString(lock, std::move(content.text), interest);
        return settle(index, isLock ? Verdict::Lock : Verdict::NotALock, counter);
    }
    std::optional<std::vector<Entry>> entries = entriesIn(progress.storage, std::move(content));
    if (entries && catalogue.decodeCollection(lock, progress.storage, *entries, interest)) {
        reading.entries = std::move(*entries);
        return settle(index, Verdict::Lock);
    }
    settle(index, entries && empty ? Verdict::Gone : Verdict::NotALock);
}

bool Reader::Batch::settledByTrouble(size_t index, const Reply& reply) {
    if (reply.failed()) {
        m_readings[index].trouble = reply.text;
        settle(index, verdictOn(reply));
    }
    return reply.failed();
}

void Reader::Batch::settle(size_t index, Verdict verdict, std::optional<std::int64_t> counter) {
    m_progress[index].step = Step::Settled;
    m_readings[index].verdict = verdict;
    if (auto companions = Companions::of(m_reader.m_catalogue, m_candidates[index], m_readings[index], counter)) {
        m_companions.push_back(*companions);
    }
}

Task<std::vector<Reading>> Reader::read(std::shared_ptr<redis::Node> node, std::vector<Candidate> candidates) {
    Batch batch(*this, std::move(node), std::move(candidates));
    co_return co_await batch.run();
}

} // namespace lockscope::monitor
