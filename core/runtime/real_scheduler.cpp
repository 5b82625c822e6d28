#include "core/runtime/real_scheduler.h"

#include <QEventLoop>
#include <QRandomGenerator>
#include <QScopedValueRollback>
#include <QSocketNotifier>
#include <sys/timerfd.h>
#include <unistd.h>

namespace lockscope {
namespace {

Task<> quitAfter(Task<> task, QEventLoop& loop) {
    co_await task;
    loop.quit();
}

} // namespace

// A timerfd, because QTimer counts whole milliseconds, which would stretch 2 ms of simulated work by a quarter.
RealScheduler::RealScheduler()
    : m_runtime(*this, QRandomGenerator::system()->generate64()),
      m_wakeUp(std::make_unique<QSocketNotifier>(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK),
                                                 QSocketNotifier::Read)) {
    m_clock.start();
    QObject::connect(m_wakeUp.get(), &QSocketNotifier::activated, &m_context, [this] {
        wakeAt(never);
        work();
    });
}

RealScheduler::~RealScheduler() {
    const auto descriptor = static_cast<int>(m_wakeUp->socket());
    m_wakeUp.reset();
    close(descriptor);
}

void RealScheduler::run(Task<> task) {
    QEventLoop loop;
    const QScopedValueRollback running(m_loop, &loop);
    const Job job = m_runtime.spawn(quitAfter(std::move(task), loop));
    loop.exec();
    if (m_uncaught) {
        std::rethrow_exception(std::exchange(m_uncaught, nullptr));
    }
}

void RealScheduler::workArrives(Time when) {
    if (m_workQueued) {
        return;
    }
    if (when == Time::zero()) {
        m_workQueued = true;
        QMetaObject::invokeMethod(&m_context, [this] { work(); }, Qt::QueuedConnection);
    } else if (when < m_wakeTime) {
        wakeAt(when);
    }
}

void RealScheduler::work() {
    m_workQueued = true;
    try {
        // Only what is due now, so that sockets get their turn.
        runUntil(now());
    } catch (...) {
        if (m_loop == nullptr) {
            throw;
        }
        m_uncaught = std::current_exception();
        m_loop->quit();
    }
    m_workQueued = false;
    workArrives(hasReady() ? Time::zero() : nextAlarm());
}

void RealScheduler::wakeAt(Time when) {
    m_wakeTime = when;
    itimerspec timer{};
    if (when != never) {
        const Duration delay = std::max(when - now(), Duration(1));
        timer.it_value = {delay / 1s, std::chrono::nanoseconds(delay % 1s).count()};
    }
    timerfd_settime(static_cast<int>(m_wakeUp->socket()), 0, &timer, nullptr);
}

} // namespace lockscope
