#pragma once

#include <QString>
#include <string>
#include <string_view>
#include <vector>

namespace lockscope::cli {

/// A line of the result, on stdout. The caller escapes other people's bytes.
void printLine(std::string_view line);
void flushOutput();

/// A message or progress, on stderr, with control characters escaped.
void printMessage(const QString& message);

/// Aligned columns on stdout, the first row being the heading. Cells are escaped here.
void printTable(const std::vector<std::vector<std::string>>& rows);

/// Whether there is someone at a terminal to answer a question.
bool canAsk();
std::string askLine(const QString& prompt);
bool askYesNo(const QString& question);
/// Does not echo. With no terminal, reads a line from stdin.
QString askPassword(const QString& prompt);

} // namespace lockscope::cli
