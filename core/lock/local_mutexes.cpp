#include "core/lock/local_mutexes.h"

namespace lockscope::lock {

LocalMutexes::Turn::Turn(LocalMutexes& mutexes, const std::string& key)
    : m_lines(mutexes.m_lines),
      m_line(&*m_lines.try_emplace(key).first),
      m_place(m_line->second.insert(m_line->second.end(), this)) {}

LocalMutexes::Turn::~Turn() {
    const bool wasFirst = first();
    m_line->second.erase(m_place);
    if (m_line->second.empty()) {
        m_lines.erase(m_lines.find(m_line->first));
    } else if (wasFirst) {
        m_line->second.front()->m_called.notifyAll();
    }
}

} // namespace lockscope::lock
