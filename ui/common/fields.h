#pragma once

#include <QStringList>

class QDialog;
class QDialogButtonBox;
class QFormLayout;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QVBoxLayout;
class QWidget;

namespace lockscope::ui {

QLineEdit* lineField(const char* objectName, const QString& placeholder = {});
QLineEdit* passwordField(const char* objectName, const QString& placeholder = {});
QLineEdit* searchField(const QString& placeholder);
/// A path, with a button that browses for it.
QLineEdit* fileField(const char* objectName, const QString& placeholder = {});
/// A few lines, one entry on each.
QPlainTextEdit* listField(const char* objectName, const QString& placeholder = {});
/// The lines that are not blank, trimmed.
QStringList entriesOf(const QPlainTextEdit* field);

/// Two fields in one row of a form.
QWidget* sideBySide(QWidget* left, QWidget* right);
QFormLayout* formLayout(QWidget* parent = nullptr);

/// For a dialog about `characters` wide, which is always as high as its content.
QVBoxLayout* dialogLayout(QDialog* dialog, int characters);
/// Cancel, and `accept` as the default button, both wired to the dialog. Call it once the other controls are in the
/// dialog, or Qt 6.4 gets the buttons' tab order wrong.
QDialogButtonBox* dialogButtons(QDialog* dialog, QPushButton* accept);
/// Shows the dialog without blocking, and deletes it when it closes.
void openOnce(QDialog* dialog);

} // namespace lockscope::ui
