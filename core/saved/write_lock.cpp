#include "core/saved/write_lock.h"

#include "core/base/error.h"

#include <QDeadlineTimer>
#include <QThread>
#include <cerrno>
#include <sys/file.h>

namespace lockscope::saved {

WriteLock::WriteLock(const QString& path) : m_file(path + ".lock") {
    // Polled, because the holder may have been stopped with Ctrl-Z.
    const QDeadlineTimer deadline(std::chrono::seconds(5));
    const bool opened = m_file.open(QIODevice::Append);
    while (!opened || flock(m_file.handle(), LOCK_EX | LOCK_NB) != 0) {
        if (!opened || errno != EWOULDBLOCK || deadline.hasExpired()) {
            throw InputError(QObject::tr("Cannot lock %1 for writing.").arg(path));
        }
        QThread::msleep(1);
    }
}

} // namespace lockscope::saved
