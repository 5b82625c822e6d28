#include "core/runtime/together.h"

namespace lockscope {
namespace {

struct Tally {
    size_t ended = 0;
    std::exception_ptr failure;
    Signal changed;
};

Task<> countEnd(Task<> task, Tally& tally) {
    try {
        co_await task;
    } catch (...) {
        tally.failure = tally.failure ? tally.failure : std::current_exception();
    }
    ++tally.ended;
    tally.changed.notifyAll();
}

} // namespace

Task<> runTogether(Runtime& runtime, std::vector<Task<>> tasks, size_t needed) {
    Tally tally;
    std::vector<Job> jobs;
    jobs.reserve(tasks.size());
    for (Task<>& task : tasks) {
        jobs.push_back(runtime.spawn(countEnd(std::move(task), tally)));
    }
    while (tally.ended < needed && !tally.failure) {
        co_await tally.changed.wait();
    }
    if (tally.failure) {
        std::rethrow_exception(tally.failure);
    }
}

} // namespace lockscope
