#pragma once

#include "core/runtime/worker.h"

#include <QObject>

namespace lockscope::ui {

/// A Worker that reports to the GUI thread. Destroying it cancels the task and drops the reports still on their way.
class BackgroundTask {
public:
    /// Runs its argument on the GUI thread.
    using ToGui = std::function<void(std::function<void()>)>;
    using Body = std::function<Task<>(Runtime&, ToGui)>;

    /// `onFailure` runs on the GUI thread.
    BackgroundTask(Body body, std::function<void(const QString&)> onFailure)
        : m_onFailure(std::move(onFailure)),
          m_worker([this, body = std::move(body)](Runtime& runtime) { return body(runtime, toGui()); },
                   [this](const QString& message) { toGui()([this, message] { fail(message); }); }) {}

    /// Runs `call` on the task's thread, unless the task has ended.
    void post(std::function<void()> call) { m_worker.post(std::move(call)); }

private:
    ToGui toGui() {
        return [this](std::function<void()> call) {
            QMetaObject::invokeMethod(&m_mailbox, std::move(call), Qt::QueuedConnection);
        };
    }

    /// The handler may destroy this object.
    void fail(const QString& message) { std::exchange(m_onFailure, nullptr)(message); }

    QObject m_mailbox;
    std::function<void(const QString&)> m_onFailure;
    Worker m_worker;
};

} // namespace lockscope::ui
