#include "core/runtime/scheduler.h"

#include "core/runtime/runtime.h"

namespace lockscope {

void Sleeper::wake() {
    runtime->scheduler().enqueue(*this);
}

void Alarm::startAt(Scheduler& scheduler, Time when) {
    stop();
    if (when != never) {
        scheduler.add(*this, when);
    }
}

void Alarm::stop() {
    if (active()) {
        m_scheduler->remove(*this);
    }
}

Scheduler::~Scheduler() {
    for (const Heap& heap : m_heaps) {
        for (const Entry& entry : heap) {
            entry.alarm->m_scheduler = nullptr;
        }
    }
}

Time Scheduler::nextAlarm() const {
    const Entry* next = earliest();
    return next == nullptr ? never : next->when;
}

bool Scheduler::step(Time limit) {
    runReady();
    const Entry* next = earliest();
    if (next == nullptr || next->when > limit) {
        return false;
    }
    const Entry due = *next;
    m_now = std::max(m_now, due.when);
    remove(*due.alarm);
    due.alarm->ring();
    runReady();
    return true;
}

void Scheduler::runUntil(Time limit) {
    while (step(limit)) {
    }
    if (limit != never) {
        m_now = std::max(m_now, limit);
    }
}

void Scheduler::enqueue(Sleeper& sleeper) {
    const bool wasIdle = m_ready.alone();
    m_ready.append(sleeper);
    if (wasIdle) {
        workArrives(Time::zero());
    }
}

void Scheduler::runReady() {
    while (hasReady()) {
        auto& sleeper = static_cast<Sleeper&>(m_ready.next());
        sleeper.unlink();
        sleeper.runtime->run(sleeper);
        if (m_failure) {
            std::rethrow_exception(std::exchange(m_failure, nullptr));
        }
    }
}

const Scheduler::Entry* Scheduler::earliest() const {
    const auto& [soon, later] = m_heaps;
    if (later.empty()) {
        return soon.empty() ? nullptr : soon.data();
    }
    return !soon.empty() && soon.front() < later.front() ? soon.data() : later.data();
}

void Scheduler::add(Alarm& alarm, Time when) {
    alarm.m_scheduler = this;
    alarm.m_heap = when <= m_now + 1ms ? 0 : 1;
    Heap& heap = m_heaps[alarm.m_heap];
    const Entry entry{when, m_started++, &alarm};
    heap.push_back(entry);
    rise(heap, heap.size() - 1, entry);
    if (alarm.m_position == 0) {
        workArrives(when);
    }
}

void Scheduler::remove(Alarm& alarm) {
    alarm.m_scheduler = nullptr;
    Heap& heap = m_heaps[alarm.m_heap];
    const Entry last = heap.back();
    heap.pop_back();
    if (last.alarm == &alarm) {
        return;
    }
    // The gap sinks all the way, since the last entry nearly always belongs at the bottom.
    size_t gap = alarm.m_position;
    for (size_t child = 2 * gap + 1; child < heap.size(); child = 2 * gap + 1) {
        child += static_cast<size_t>(child + 1 < heap.size() && heap[child + 1] < heap[child]);
        place(heap, gap, heap[child]);
        gap = child;
    }
    rise(heap, gap, last);
}

inline void Scheduler::rise(Heap& heap, size_t position, Entry entry) {
    while (position > 0 && entry < heap[(position - 1) / 2]) {
        place(heap, position, heap[(position - 1) / 2]);
        position = (position - 1) / 2;
    }
    place(heap, position, entry);
}

inline void Scheduler::place(Heap& heap, size_t position, const Entry& entry) {
    heap[position] = entry;
    entry.alarm->m_position = static_cast<std::uint32_t>(position);
}

} // namespace lockscope
