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
    while (const Entry* next = earliest()) {
        remove(*next->alarm);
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
    const Entry* sorted = m_heap.empty() ? nullptr : m_heap.data();
    if (m_line.alone()) {
        return sorted;
    }
    const Entry& first = static_cast<Alarm::Place&>(m_line.next()).entry;
    return sorted != nullptr && *sorted < first ? sorted : &first;
}

void Scheduler::add(Alarm& alarm, Time when) {
    alarm.m_scheduler = this;
    const Entry entry{when, m_started++, &alarm};
    const bool inOrder = m_line.alone() || static_cast<Alarm::Place&>(m_line.previous()).entry.when <= when;
    if (when <= m_now + 1ms && inOrder) {
        alarm.m_inLine.entry = entry;
        m_line.append(alarm.m_inLine);
    } else {
        m_heap.push_back(entry);
        rise(m_heap.size() - 1, entry);
    }
    workArrives(when);
}

void Scheduler::remove(Alarm& alarm) {
    alarm.m_scheduler = nullptr;
    if (!alarm.m_inLine.alone()) {
        alarm.m_inLine.unlink();
        return;
    }
    const Entry last = m_heap.back();
    m_heap.pop_back();
    if (last.alarm == &alarm) {
        return;
    }
    // The gap sinks all the way, since the last entry nearly always belongs at the bottom.
    size_t gap = alarm.m_position;
    for (size_t child = 2 * gap + 1; child < m_heap.size(); child = 2 * gap + 1) {
        child += static_cast<size_t>(child + 1 < m_heap.size() && m_heap[child + 1] < m_heap[child]);
        place(gap, m_heap[child]);
        gap = child;
    }
    rise(gap, last);
}

inline void Scheduler::rise(size_t position, Entry entry) {
    while (position > 0 && entry < m_heap[(position - 1) / 2]) {
        place(position, m_heap[(position - 1) / 2]);
        position = (position - 1) / 2;
    }
    place(position, entry);
}

inline void Scheduler::place(size_t position, const Entry& entry) {
    m_heap[position] = entry;
    entry.alarm->m_position = position;
}

} // namespace lockscope
