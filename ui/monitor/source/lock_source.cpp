#include "ui/monitor/source/lock_source.h"

namespace lockscope::ui {

void LockSource::publish(monitor::Update update) {
    m_locks.apply(update);
    if (update.status) {
        setStatus(*update.status);
    }
    emit updated(update);
}

void LockSource::setStatus(monitor::Status status) {
    if (status == m_status) {
        return;
    }
    const monitor::Status before = std::exchange(m_status, std::move(status));
    if (before.phase != m_status.phase || before.nodes != m_status.nodes ||
        before.livePrefixes != m_status.livePrefixes) {
        emit freshnessChanged();
    }
    emit statusChanged();
}

} // namespace lockscope::ui
