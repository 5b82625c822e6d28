#include "core/redis/child_process.h"

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace lockscope::redis {

ChildProcess::ChildProcess(QObject* parent, int stream) : QProcess(parent) {
    setChildProcessModifier([stream, starter = getpid()] {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != starter) {
            _exit(1); // It died too early for the signal.
        }
        if (stream >= 0) {
            dup2(stream, STDIN_FILENO);
            dup2(stream, STDOUT_FILENO);
        }
    });
}

ChildProcess::~ChildProcess() {
    // Waiting delivers its last output, and whoever listens may be half destroyed by now.
    blockSignals(true);
    end();
}

void ChildProcess::end() {
    if (state() != NotRunning) {
        kill();
        waitForFinished();
    }
}

} // namespace lockscope::redis
