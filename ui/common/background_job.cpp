#include "ui/common/background_job.h"

#include "core/runtime/worker.h"

namespace lockscope::ui {

BackgroundJob::BackgroundJob(QObject* parent) : QObject(parent) {}

BackgroundJob::~BackgroundJob() {
    abandon();
}

void BackgroundJob::start(std::function<void(Context&)> work) {
    startTask([work = std::move(work)](Runtime& /*runtime*/, Context& context) -> Task<> {
        work(context);
        co_return;
    });
}

void BackgroundJob::startTask(std::function<Task<>(Runtime&, Context&)> work, Duration grace) {
    abandon();
    m_grace = grace;
    m_context.stop = false;
    m_context.deliver = [this, number = m_number](std::function<void()> call) {
        const auto unlessAbandoned = [this, number, call = std::move(call)] {
            if (number == m_number) {
                call();
            }
        };
        QMetaObject::invokeMethod(this, unlessAbandoned, Qt::QueuedConnection);
    };
    const auto body = [this, work = std::move(work)](Runtime& runtime) -> Task<> {
        const QSemaphoreReleaser over(m_over);
        co_await work(runtime, m_context);
        m_context.deliver([this] { finish(); });
    };
    m_worker = std::make_unique<Worker>(body, [this](const QString& message) {
        m_context.deliver([this, message] { emit failed(message); });
        m_context.deliver([this] { finish(); });
    });
}

void BackgroundJob::post(std::function<void()> call) {
    if (busy()) {
        m_worker->post(std::move(call));
    }
}

void BackgroundJob::stop() {
    m_context.stop = true;
}

void BackgroundJob::abandon() {
    ++m_number;
    if (busy()) {
        stop();
        m_over.tryAcquire(1, static_cast<int>(wholeMs(m_grace)));
        m_worker.reset();
        m_over.acquire(m_over.available());
    }
}

void BackgroundJob::finish() {
    abandon();
    emit ended();
}

} // namespace lockscope::ui
