#pragma once

#include "core/lock/by_name.h"
#include "core/runtime/signal.h"

#include <list>

namespace lockscope::lock {

/// A first-come-first-served mutex for each lock name, within one process.
class LocalMutexes {
public:
    class Turn;

private:
    using Lines = ByName<std::list<Turn*>>;

public:
    /// A place in line, given up when destroyed.
    class Turn {
    public:
        Turn(LocalMutexes& mutexes, const std::string& key);
        Q_DISABLE_COPY_MOVE(Turn)
        ~Turn();

        bool first() const { return m_line->second.front() == this; }
        Wait firstBy(Time deadline) { return first() ? Wait(nullptr, deadline, true) : m_called.wait(deadline); }

    private:
        Lines& m_lines;
        Lines::value_type* m_line;
        std::list<Turn*>::iterator m_place;
        Signal m_called;
    };

private:
    Lines m_lines;
};

} // namespace lockscope::lock
