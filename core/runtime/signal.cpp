#include "core/runtime/signal.h"

#include "core/runtime/runtime.h"

namespace lockscope {
namespace {

void prefetchFrom(const void* start, std::uintptr_t bytes) {
    constexpr std::uintptr_t cacheLine = 64;
    for (std::uintptr_t offset = 0; offset < bytes; offset += cacheLine) {
        __builtin_prefetch(static_cast<const char*>(start) + offset);
    }
}

} // namespace

void Wait::suspend(std::coroutine_handle<> caller, Runtime& owner) {
    coroutine = caller;
    runtime = &owner;
    if (m_ring != nullptr) {
        m_ring->append(*this);
    }
    startAt(owner.scheduler(), m_deadline);
}

/// Among 100,000 sleepers, none is still in the cache when it wakes. A task needs its frame, and mostly what the owner
/// of its runtime keeps right after that.
void Wait::prefetch() const {
    prefetchFrom(coroutine.address(), 384);
    prefetchFrom(runtime, 640);
}

void Wait::notify() {
    m_notified = true;
    stop();
    wake();
}

void Signal::notifyOne() {
    if (hasWaiters()) {
        static_cast<Wait&>(m_waiting.next()).notify();
    }
}

void Signal::notifyAll() {
    while (hasWaiters()) {
        notifyOne();
    }
}

} // namespace lockscope
