#pragma once

#include <cstddef>

namespace lockscope {

/// Memory for coroutine frames. Each thread keeps some that it has finished with, since a simulation makes millions.
void* allocateFrame(std::size_t size);
void recycleFrame(void* frame, std::size_t size);

} // namespace lockscope
