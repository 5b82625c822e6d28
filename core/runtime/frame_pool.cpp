#include "core/runtime/frame_pool.h"

#include <QtGlobal>
#include <array>
#include <new>

namespace lockscope {
namespace {

constexpr std::size_t frameSizeStep = 64;
#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t frameSizesKept = 0; // A reused frame would hide a use after free.
#else
constexpr std::size_t frameSizesKept = 32;
#endif

struct FrameShelf {
    FrameShelf() = default;
    Q_DISABLE_COPY_MOVE(FrameShelf)
    ~FrameShelf() {
        while (count > 0) {
            ::operator delete(frames[--count]);
        }
    }

    std::size_t count = 0;
    std::array<void*, 63> frames{};
};

thread_local std::array<FrameShelf, frameSizesKept> frameShelves;

} // namespace

void* allocateFrame(std::size_t size) {
    const std::size_t index = size / frameSizeStep;
    if (index < frameShelves.size() && frameShelves[index].count > 0) {
        return frameShelves[index].frames[--frameShelves[index].count];
    }
    return ::operator new((index + 1) * frameSizeStep);
}

void recycleFrame(void* frame, std::size_t size) {
    const std::size_t index = size / frameSizeStep;
    if (index < frameShelves.size() && frameShelves[index].count < frameShelves[index].frames.size()) {
        frameShelves[index].frames[frameShelves[index].count++] = frame;
    } else {
        ::operator delete(frame);
    }
}

} // namespace lockscope
