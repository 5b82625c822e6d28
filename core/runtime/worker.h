#pragma once

#include "core/runtime/runtime.h"

#include <QString>
#include <mutex>
#include <thread>

namespace lockscope {

/// Runs one task in real time on a thread of its own, which keeps sockets and simulations off the GUI thread.
/// Destroying the worker cancels the task, on its thread, and waits for that.
class Worker {
public:
    using Body = std::function<Task<>(Runtime&)>;

    /// `body` stays alive while its task runs, so it may be a capturing coroutine lambda. If an exception ends the
    /// task, `onFailure` gets its message on the worker's thread.
    Worker(Body body, std::function<void(QString)> onFailure);
    Q_DISABLE_COPY_MOVE(Worker)
    ~Worker();

    /// Runs `call` on the worker's thread, unless the task has ended by then.
    void post(std::function<void()> call);

private:
    void serve(const Body& body);
    Task<> runPosted(Signal& posted, const Job& task);

    std::mutex m_mutex;
    std::vector<std::function<void()>> m_calls;
    std::function<void()> m_announce;
    bool m_stopping = false;
    std::thread m_thread;
};

} // namespace lockscope
