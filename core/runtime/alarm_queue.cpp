#include "core/runtime/alarm_queue.h"

#include <bit>

namespace lockscope {

AlarmQueue::~AlarmQueue() {
    while (Slot* slot = firstSlot()) {
        slot->alarms.next().unlink();
    }
}

void AlarmQueue::add(AlarmPlace& place) {
    Slot& slot = slotFor(place.when);
    slot.soonest = std::min(slot.soonest, place.when);
    slot.alarms.append(place);
}

AlarmPlace* AlarmQueue::takeDue(Time limit) {
    for (Slot* slot = firstSlot(); slot != nullptr && slot->soonest <= limit; slot = firstSlot()) {
        if (m_overdue.empty() && slot >= &m_slots[slotsPerWheel]) {
            dealOut(*slot);
            continue;
        }
        auto& first = static_cast<AlarmPlace&>(slot->alarms.next());
        first.unlink();
        return &first;
    }
    return nullptr;
}

Time AlarmQueue::soonest() {
    const Slot* slot = firstSlot();
    return slot == nullptr ? never : slot->soonest;
}

inline AlarmQueue::Slot& AlarmQueue::slotFor(Time when) {
    if (when < Time(m_cursor - m_cursor % slotsPerWheel)) {
        return m_overdue[when];
    }
    const auto digits = static_cast<std::uint64_t>(when.count());
    const size_t wheel = (std::bit_width((digits ^ m_cursor) | 1) - 1) / digitBits;
    const size_t index = wheel * slotsPerWheel + (digits >> wheel * digitBits) % slotsPerWheel;
    m_used[index / 64] |= 1ULL << index % 64;
    m_usedWords |= 1ULL << index / 64;
    return m_slots[index];
}

/// The first that holds an alarm. An alarm leaves without telling its slot, so the empty ones are noticed here.
inline AlarmQueue::Slot* AlarmQueue::firstSlot() {
    for (; !m_overdue.empty(); m_overdue.erase(m_overdue.begin())) {
        if (Slot& slot = m_overdue.begin()->second; !slot.alarms.alone()) {
            return &slot;
        }
    }
    while (m_usedWords != 0) {
        const size_t word = std::countr_zero(m_usedWords);
        Slot& slot = m_slots[word * 64 + std::countr_zero(m_used[word])];
        if (!slot.alarms.alone()) {
            return &slot;
        }
        slot.soonest = never;
        m_used[word] &= m_used[word] - 1;
        m_usedWords &= m_usedWords - static_cast<std::uint64_t>(m_used[word] == 0);
    }
    return nullptr;
}

void AlarmQueue::dealOut(Slot& slot) {
    constexpr size_t fewAlarms = 16; // A run with no more than this in a slot fits in the cache.
    m_cursor = slot.soonest.count();
    size_t dealt = 0;
    while (!slot.alarms.alone()) {
        auto& place = static_cast<AlarmPlace&>(slot.alarms.next());
        if (++dealt > fewAlarms && &slot < &m_slots[2 * slotsPerWheel]) {
            place.alarm->prefetch();
        }
        add(place);
    }
}

} // namespace lockscope
