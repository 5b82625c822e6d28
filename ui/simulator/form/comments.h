#pragma once

#include <QString>

namespace lockscope::ui {

/// The TOML `fresh` with every comment of `old` put back at its key or table, so that editing a scenario in the form
/// does not wipe the notes in its file. A comment whose key has gone moves down to the next one.
QString withCommentsOf(const QString& old, const QString& fresh);

} // namespace lockscope::ui
