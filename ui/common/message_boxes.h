#pragma once

#include <QString>
#include <functional>

class QWidget;

namespace lockscope::ui {

/// A plain-text message box. It does not block.
void showError(QWidget* parent, const QString& title, const QString& message);
/// Runs `action`, and shows any Error that it throws.
void reportingErrors(QWidget* parent, const QString& title, const std::function<void()>& action);
/// A plain-text question whose default is Cancel. It blocks.
bool confirm(QWidget* parent, const QString& title, const QString& message, const QString& yesText);

} // namespace lockscope::ui
