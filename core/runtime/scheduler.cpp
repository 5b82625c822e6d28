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
    for (const Entry& entry : m_alarms) {
        entry.alarm->m_scheduler = nullptr;
    }
}

bool Scheduler::step(Time limit) {
    runReady();
    if (m_alarms.empty() || m_alarms.front().when > limit) {
        return false;
    }
    const Entry due = m_alarms.front();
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

void Scheduler::add(Alarm& alarm, Time when) {
    alarm.m_scheduler = this;
    m_alarms.emplace_back();
    settle(m_alarms.size() - 1, {when, m_started++, &alarm});
    if (alarm.m_position == 0) {
        workArrives(when);
    }
}

void Scheduler::remove(Alarm& alarm) {
    alarm.m_scheduler = nullptr;
    const Entry last = m_alarms.back();
    m_alarms.pop_back();
    if (last.alarm != &alarm) {
        settle(alarm.m_position, last);
    }
}

void Scheduler::settle(size_t position, Entry entry) {
    while (position > 0 && entry < m_alarms[(position - 1) / 2]) {
        place(position, m_alarms[(position - 1) / 2]);
        position = (position - 1) / 2;
    }
    for (size_t child = 2 * position + 1; child < m_alarms.size(); child = 2 * position + 1) {
        child += static_cast<size_t>(child + 1 < m_alarms.size() && m_alarms[child + 1] < m_alarms[child]);
        if (entry < m_alarms[child]) {
            break;
        }
        place(position, m_alarms[child]);
        position = child;
    }
    place(position, entry);
}

void Scheduler::place(size_t position, const Entry& entry) {
    m_alarms[position] = entry;
    entry.alarm->m_position = position;
}

} // namespace lockscope
