#pragma once

#include "core/base/duration.h"

#include <coroutine>
#include <exception>
#include <functional>
#include <vector>

namespace lockscope {

/// A moment, counted from the start of its scheduler.
using Time = Duration;
inline constexpr Time never = Time::max();

class Runtime;
class Scheduler;

/// A place in a ring. It leaves the ring when destroyed, which is what makes dropping a task cancel it.
class RingNode {
public:
    RingNode() = default;
    Q_DISABLE_COPY_MOVE(RingNode)
    ~RingNode() { unlink(); }

    bool alone() const { return m_next == this; }
    RingNode& next() const { return *m_next; }
    RingNode& previous() const { return *m_previous; }

    void unlink() {
        m_previous->m_next = m_next;
        m_next->m_previous = m_previous;
        m_previous = m_next = this;
    }

    /// With this node as the ring's head, puts `node` last.
    void append(RingNode& node) {
        node.unlink();
        node.m_previous = m_previous;
        node.m_next = this;
        m_previous->m_next = &node;
        m_previous = &node;
    }

private:
    RingNode* m_previous = this;
    RingNode* m_next = this;
};

/// A suspended coroutine, in the ring of whatever it waits for.
struct Sleeper : RingNode {
    std::coroutine_handle<> coroutine;
    Runtime* runtime = nullptr;

    /// Queues the coroutine to run. It never runs inside this call.
    void wake();
};

/// Something that happens at a time, unless it is stopped or destroyed first.
class Alarm {
public:
    Alarm() = default;
    Q_DISABLE_COPY_MOVE(Alarm)
    virtual ~Alarm() { stop(); }

    void startAt(Scheduler& scheduler, Time when);
    void stop();
    bool active() const { return m_scheduler != nullptr; }

private:
    friend class Scheduler;
    virtual void ring() = 0;

    struct Entry {
        Time when;
        std::uint64_t order;
        Alarm* alarm;

        /// One wide comparison, because a branch here is mispredicted half the time.
        __int128_t rank() const { return __int128_t(when.count()) << 64 | order; }
        bool operator<(const Entry& other) const { return rank() < other.rank(); }
    };
    struct Place : RingNode {
        Entry entry{};
    };

    Scheduler* m_scheduler = nullptr;
    Place m_inLine;        ///< Alone unless it is in the scheduler's line.
    size_t m_position = 0; ///< In the scheduler's heap.
};

/// An alarm that calls a function. Pausing a runtime does not hold it back.
class Timer final : public Alarm {
public:
    explicit Timer(std::function<void()> action) : m_action(std::move(action)) {}

private:
    void ring() override { m_action(); }

    std::function<void()> m_action;
};

/// The event queue of one thread. On its own it is virtual time, which jumps from alarm to alarm; RealScheduler ties
/// it to the clock. Alarms ring in order of time, then of starting, so a run is repeatable.
class Scheduler {
public:
    Scheduler() = default;
    Q_DISABLE_COPY_MOVE(Scheduler)
    virtual ~Scheduler();

    virtual Time now() const { return m_now; }
    Time nextAlarm() const;

    /// Runs whatever is ready, rings the next alarm due by `limit`, and runs what that woke. False if none was due.
    bool step(Time limit = never);

    /// Steps through everything due by `limit`, and leaves virtual time there.
    void runUntil(Time limit);

    void enqueue(Sleeper& sleeper);

    /// Takes an exception that left a spawned task. The step in progress throws it.
    void fail(std::exception_ptr failure) { m_failure = std::move(failure); }

protected:
    bool hasReady() const { return !m_ready.alone(); }

    /// Tells a real scheduler that there is work at `when`.
    virtual void workArrives(Time /*when*/) {}

private:
    friend class Alarm;

    using Entry = Alarm::Entry;

    void runReady();
    void add(Alarm& alarm, Time when);
    void remove(Alarm& alarm);
    const Entry* earliest() const;
    void rise(size_t position, Entry entry);
    void place(size_t position, const Entry& entry);

    Time m_now{};
    std::uint64_t m_started = 0;
    /// Packets, which come and go most often, are due soon and in the order that they were sent. They need no sorting.
    RingNode m_line;
    std::vector<Entry> m_heap; ///< The rest. Its alarms know their positions, so that they can be stopped.
    RingNode m_ready;
    std::exception_ptr m_failure;
};

} // namespace lockscope
