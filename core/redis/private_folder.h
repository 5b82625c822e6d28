#pragma once

#include <QLockFile>
#include <QTemporaryDir>

namespace lockscope::redis {

/// A temporary folder that only this user can enter. Making one also removes those that a killed Lockscope left.
class PrivateFolder {
public:
    PrivateFolder();

    QString path() const { return m_folder.path(); }
    QString filePath(const QString& name) const { return m_folder.filePath(name); }

private:
    QTemporaryDir m_folder;
    QLockFile m_inUse;
};

} // namespace lockscope::redis
