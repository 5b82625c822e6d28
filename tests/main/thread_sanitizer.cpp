// Linked into every program of the sanitize-threads preset. Qt is not built with the sanitizer, so this tells it what
// Qt does behind its back.

#include <QCoreApplication>
#include <cstdarg>
#include <dlfcn.h>
#include <sched.h>

// Weak, so that this file also compiles and is linted in other builds.
extern "C" [[gnu::weak]] void __tsan_acquire(void* address);
extern "C" [[gnu::weak]] void __tsan_release(void* address);

/// It cannot see Qt's and GLib's own locks, so it must not judge what they do with their memory.
extern "C" const char* __tsan_default_options() {
    return "ignore_noninstrumented_modules=1";
}

/// QProcess starts a program from a child that shares this process's memory. The sanitizer takes that for a fork, and
/// stops checking both. So make it one.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's names are reserved.
extern "C" int clone(int (*start)(void*), void* stack, int flags, void* argument, ...) noexcept {
    static const auto next = reinterpret_cast<decltype(&clone)>(dlsym(RTLD_NEXT, "clone"));
    va_list rest;
    va_start(rest, argument);
    int* processDescriptor = va_arg(rest, int*);
    va_end(rest);
    return next(start, stack, flags & ~CLONE_VM, argument, processDescriptor, nullptr, nullptr);
}

// A queued call happens after whatever came before it was posted. Later versions of Qt post through another function.
#if QT_VERSION < QT_VERSION_CHECK(6, 7, 0)
bool QMetaObject::invokeMethodImpl(QObject* object, QtPrivate::QSlotObjectBase* slot, Qt::ConnectionType type,
                                   void* ret) {
    using Post = bool (*)(QObject*, QtPrivate::QSlotObjectBase*, Qt::ConnectionType, void*);
    static const auto next = reinterpret_cast<Post>(
        dlsym(RTLD_NEXT,
              "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv"));
    __tsan_release(object);
    return next(object, slot, type, ret);
}

const bool deliveriesAcquire = QInternal::registerCallback(QInternal::EventNotifyCallback, [](void** delivery) {
    if (static_cast<QEvent*>(delivery[1])->type() == QEvent::MetaCall) {
        __tsan_acquire(delivery[0]);
    }
    return false;
});
#endif
