#pragma once

#include "core/monitor/formats/reader.h"

#include <span>

namespace lockscope::monitor {

/// Completes a reading with what a library keeps beside the lock's key: other keys first, then subscribers.
class Companions {
public:
    /// `counter` is the key's value if that is a number, which a semaphore's would be. Most keys have no companions.
    static std::optional<Companions> of(const Catalogue& catalogue, const Candidate& candidate, Reading& reading,
                                        std::optional<std::int64_t> counter);

    /// Names the keys that come next, if they seldom exist. When none does, they need not be read.
    void addRareKeys(Command& command) const;
    void skipRareKeys();

    /// What to read next. Empty once there is no more.
    std::vector<Command> commands() const;
    void absorb(std::span<Reply> replies);

    std::vector<std::string> channels() const;
    void absorbSubscribers(std::span<const std::int64_t> counts);

private:
    enum class Next : std::uint8_t { Nothing, Queue, QueueDetails, Permits, Contenders, Job, Writer, Readers };

    Companions(const Catalogue& catalogue, Reading& reading, Next next, std::optional<std::int64_t> counter)
        : m_catalogue(&catalogue), m_reading(&reading), m_next(next), m_counter(counter) {}

    void absorbQueue(std::span<Reply> replies);
    void absorbQueueDetails(std::span<Reply> replies);
    void absorbPermits(const Reply& reply);
    void absorbContenders(std::span<Reply> replies);
    void becomeSemaphore(const Format* format, std::vector<Holder> holders);

    const Catalogue* m_catalogue;
    Reading* m_reading;
    Next m_next;
    std::optional<std::int64_t> m_counter;
    std::int64_t m_queueLength = 0;
};

} // namespace lockscope::monitor
