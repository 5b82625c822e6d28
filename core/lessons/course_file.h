#pragma once

#include "core/lessons/course.h"

namespace lockscope::lessons {

/// Reads course.toml in `folder` and the lessons that it lists. Throws InputError, which names the file and the key.
Course readCourse(const QString& folder);

} // namespace lockscope::lessons
