// Linked into every program of the sanitize-threads preset.

#include <cstdarg>
#include <dlfcn.h>
#include <sched.h>

/// QProcess starts a program from a child that shares this process's memory. The sanitizer takes that for a fork, and
/// stops checking both. So make it one.
extern "C" int clone(int (*start)(void*), void* stack, int flags, void* argument, ...) noexcept {
    static const auto next = reinterpret_cast<decltype(&clone)>(dlsym(RTLD_NEXT, "clone"));
    va_list rest;
    va_start(rest, argument);
    int* processDescriptor = va_arg(rest, int*);
    va_end(rest);
    return next(start, stack, flags & ~CLONE_VM, argument, processDescriptor, nullptr, nullptr);
}
