#include "core/runtime/worker.h"

#include "core/runtime/real_scheduler.h"

#include <QEventLoop>
#include <QScopeGuard>

namespace lockscope {
namespace {

Task<> notifyAfter(Task<> task, Signal& ended) {
    co_await task;
    ended.notifyAll();
}

} // namespace

Worker::Worker(Body body, std::function<void(QString)> onFailure)
    : m_thread([this, body = std::move(body), onFailure = std::move(onFailure)] {
          try {
              serve(body);
          } catch (const std::exception& failure) {
              onFailure(QString::fromUtf8(failure.what()));
          }
      }) {}

Worker::~Worker() {
    post([this] { m_stopping = true; });
    m_thread.join();
}

void Worker::post(std::function<void()> call) {
    const std::scoped_lock guard(m_mutex);
    m_calls.push_back(std::move(call));
    if (m_announce) {
        m_announce();
    }
}

void Worker::serve(const Body& body) {
    QEventLoop dispatcher; // Creating one gives this thread its event dispatcher.
    RealScheduler scheduler;
    Signal posted;
    QObject mailbox;
    const auto announceBy = [this](std::function<void()> announce) {
        const std::scoped_lock guard(m_mutex);
        m_announce = std::move(announce);
    };
    announceBy([&] { QMetaObject::invokeMethod(&mailbox, [&] { posted.notifyAll(); }, Qt::QueuedConnection); });
    const auto deafen = qScopeGuard([&] { announceBy(nullptr); });
    Runtime& runtime = scheduler.runtime();
    const Job task = runtime.spawn(notifyAfter(body(runtime), posted));
    scheduler.run(runPosted(posted, task));
}

Task<> Worker::runPosted(Signal& posted, const Job& task) {
    while (task.running()) {
        std::vector<std::function<void()>> calls;
        {
            const std::scoped_lock guard(m_mutex);
            calls.swap(m_calls);
        }
        for (const auto& call : calls) {
            call();
        }
        if (m_stopping) {
            co_return;
        }
        co_await posted.wait();
    }
}

} // namespace lockscope
