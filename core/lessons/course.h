#pragma once

#include "core/lessons/lesson.h"

namespace lockscope::lessons {

struct Course {
    struct Part {
        Text title;
        size_t length = 0; ///< It is this many lessons, following those of the part before.
    };

    std::vector<Lesson> lessons;
    std::vector<Part> parts;

    /// Throws InputError, with a suggestion for a misspelt id.
    const Lesson& find(std::string_view id) const;
    /// From 1.
    int numberOf(const Lesson& lesson) const { return static_cast<int>(&lesson - lessons.data()) + 1; }
    /// Null after the last.
    const Lesson* after(const Lesson& lesson, bool onRoute) const;
    std::vector<const Lesson*> route() const;
    int routeMinutes() const;
};

/// The one built into the program.
const Course& course();

} // namespace lockscope::lessons
