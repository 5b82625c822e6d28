#pragma once

#include <QString>
#include <chrono>

namespace lockscope::cli {

/// One line of a terminal's stderr that is rewritten as work goes on, and wiped at the end. Silent elsewhere.
class ProgressLine {
public:
    ProgressLine() = default;
    Q_DISABLE_COPY_MOVE(ProgressLine)
    ~ProgressLine();

    void show(const QString& text);

private:
    std::chrono::steady_clock::time_point m_shownAt = std::chrono::steady_clock::now();
    bool m_shown = false;
};

} // namespace lockscope::cli
