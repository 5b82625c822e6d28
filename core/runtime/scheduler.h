#pragma once

#include "core/base/duration.h"

#include <array>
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

    Scheduler* m_scheduler = nullptr;
    std::uint32_t m_heap = 0;
    std::uint32_t m_position = 0;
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

    struct Entry {
        Time when;
        std::uint64_t order;
        Alarm* alarm;

        /// One wide comparison, because a branch here is mispredicted half the time.
        __int128_t rank() const { return __int128_t(when.count()) << 64 | order; }
        bool operator<(const Entry& other) const { return rank() < other.rank(); }
    };
    using Heap = std::vector<Entry>; // Its alarms know their positions, so that they can be stopped.

    void runReady();
    void add(Alarm& alarm, Time when);
    void remove(Alarm& alarm);
    const Entry* earliest() const;
    static void rise(Heap& heap, size_t position, Entry entry);
    static void place(Heap& heap, size_t position, const Entry& entry);

    Time m_now{};
    std::uint64_t m_started = 0;
    /// Those due within a millisecond, and the rest. The first are few but come and go most often, and in one heap
    /// each would climb past every timeout and sleep.
    std::array<Heap, 2> m_heaps;
    RingNode m_ready;
    std::exception_ptr m_failure;
};

} // namespace lockscope
