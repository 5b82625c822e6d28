#pragma once

#include "core/runtime/random.h"
#include "core/runtime/signal.h"
#include "core/runtime/task.h"

#include <memory>

namespace lockscope {

/// A spawned task. Destroying or replacing the job cancels it; a task must not destroy its own job.
class [[nodiscard]] Job {
public:
    Job() = default;

    bool running() const { return m_state && !m_state->finished; }
    void cancel() { m_state.reset(); }

    /// `co_await job.finishedBy(deadline)` is true if the task ended in time. Cancelling does not wake the waiter.
    Wait finishedBy(Time deadline = never) const {
        return running() ? m_state->ended.wait(deadline) : Wait(nullptr, deadline, true);
    }

private:
    friend class Runtime;

    struct State {
        bool finished = false;
        Signal ended;
        Sleeper start;
        std::optional<Task<>> task;
    };
    std::unique_ptr<State> m_state;
};

/// What one process sees of its world: a clock, randomness and tasks. Several runtimes may share a scheduler.
/// It must outlive its jobs.
class Runtime {
public:
    Runtime(Scheduler& scheduler, std::uint64_t seed) : m_scheduler(scheduler), m_random(seed) {}

    Scheduler& scheduler() const { return m_scheduler; }
    Time now() const { return m_scheduler.now(); }
    Random& random() { return m_random; }

    Wait sleep(Duration duration) const { return sleepUntil(now() + duration); }
    static Wait sleepUntil(Time when) { return {nullptr, when}; }

    /// Queues the task to start. An exception that leaves it ends the scheduler's run.
    Job spawn(Task<> task);

    /// Stops the world for this runtime's tasks: what wakes them meanwhile takes effect on resume().
    void pause() { m_paused = true; }
    void resume();
    bool paused() const { return m_paused; }

private:
    friend class Scheduler;
    void run(Sleeper& sleeper);
    Task<> supervise(Task<> task, Job::State& state);

    Scheduler& m_scheduler;
    Random m_random;
    bool m_paused = false;
    RingNode m_heldBack;
};

} // namespace lockscope
