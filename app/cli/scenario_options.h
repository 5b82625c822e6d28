#pragma once

#include "core/sim/batch.h"

#include <CLI/CLI.hpp>

namespace lockscope::cli {

/// SCENARIO.toml, --set and --seed, as simulate, sweep and hunt take them.
class ScenarioOptions {
public:
    /// Returns the file's option, which is required.
    CLI::Option* define(CLI::App& command);

    /// From --set and --seed.
    std::vector<std::string> assignments() const;
    sim::Scenario load() const;

private:
    std::string m_path;
    std::vector<std::string> m_assignments;
    std::string m_seed;
};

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
