#include "core/runtime/script.h"

#include "core/base/files.h"

#include <QCryptographicHash>

namespace lockscope {

Script::Script(const QString& name) : Script(name.toStdString(), readTextFile(":/scripts/" + name + ".lua")) {}

Script::Script(std::string name, std::string source)
    : m_name(std::move(name)),
      m_source(std::move(source)),
      m_sha(QCryptographicHash::hash(QByteArray::fromStdString(m_source), QCryptographicHash::Sha1)
                .toHex()
                .toStdString()) {}

} // namespace lockscope
