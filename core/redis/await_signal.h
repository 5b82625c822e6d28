#pragma once

#include "core/runtime/signal.h"
#include "core/runtime/task.h"

#include <QObject>

namespace lockscope::redis {

/// Waits until `condition` holds, looking again whenever `sender` emits one of the signals. False at the deadline.
template <class Sender, class... Signals>
Task<bool> awaitCondition(std::function<bool()> condition, Time deadline, const Sender* sender, Signals... changes) {
    Signal changed;
    const QObject listener;
    (QObject::connect(sender, changes, &listener, [&changed] { changed.notifyAll(); }), ...);
    bool inTime = true;
    while (inTime && !condition()) {
        inTime = co_await changed.wait(deadline);
    }
    co_return condition();
}

} // namespace lockscope::redis
