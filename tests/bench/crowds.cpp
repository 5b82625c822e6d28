// What a command costs the virtual world as the clients grow in number, for each kind of lock and wait.

#include "tests/sim/scenarios.h"

#include <cstdio>
#include <ctime>

using namespace lockscope;

namespace {

struct Crowd {
    int clients;
    const char* duration;
};

constexpr std::array crowds{Crowd{100, "30s"}, Crowd{10'000, "400ms"}, Crowd{100'000, "60ms"}};

/// Ten clients share a lock, and ten a process. Starting and ending the run is included.
double nanosecondsPerCommand(const Crowd& crowd, const QString& changes) {
    const QString size = QString("workload.clients=%1 workload.resources=%2 workload.processes=%2 duration=%3 drain=0 ")
                             .arg(crowd.clients)
                             .arg(crowd.clients / 10)
                             .arg(crowd.duration);
    const std::clock_t start = std::clock();
    const sim::Result result = test::resultWith(size + changes);
    return 1e9 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / static_cast<double>(result.commands);
}

} // namespace

int main() {
    std::printf("%-58s", "CPU time for each command (ns), with this many clients:");
    for (const Crowd& crowd : crowds) {
        std::printf("%8d", crowd.clients);
    }
    for (const char* changes :
         {"lock.acquire=set-nx-px", "lock.acquire=none", "lock.acquire=one-script", "lock.local_mutex=true",
          "lock.acquire=reentrant lock.wait=notify lock.renew=true", "lock.wait=queue", "servers.topology=redlock",
          "servers.topology=consensus", "workload.resources=10", "faults.kind=partition faults.for=50ms"}) {
        std::printf("\n%-58s", changes);
        for (const Crowd& crowd : crowds) {
            std::printf("%8.0f", nanosecondsPerCommand(crowd, changes));
        }
    }
    std::puts("");
}
