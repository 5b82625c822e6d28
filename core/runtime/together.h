#pragma once

#include "core/runtime/runtime.h"

#include <vector>

namespace lockscope {

/// Runs the tasks side by side until `needed` of them have ended, and cancels the rest. The first exception cancels
/// them all and is thrown here.
Task<> runTogether(Runtime& runtime, std::vector<Task<>> tasks, size_t needed);

inline Task<> allOf(Runtime& runtime, std::vector<Task<>> tasks) {
    const size_t count = tasks.size();
    return runTogether(runtime, std::move(tasks), count);
}

template <class... Tasks>
Task<> firstOf(Runtime& runtime, Tasks... tasks) {
    std::vector<Task<>> list;
    (list.push_back(std::move(tasks)), ...);
    return runTogether(runtime, std::move(list), 1);
}

/// Turns a task with a result into one that the functions above take.
template <class T, class Destination>
Task<> storeResult(Task<T> task, Destination& destination) {
    destination = co_await task;
}

} // namespace lockscope
