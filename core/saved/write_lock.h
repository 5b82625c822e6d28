#pragma once

#include <QFile>

namespace lockscope::saved {

/// Keeps other threads and other Lockscopes from changing a file meanwhile. The kernel frees it when a process dies,
/// whereas a QLockFile whose process is killed as it takes the lock blocks everyone for 30 s.
class WriteLock {
public:
    /// Waits a few seconds for its turn. Throws InputError.
    explicit WriteLock(const QString& path);

private:
    QFile m_file;
};

} // namespace lockscope::saved
