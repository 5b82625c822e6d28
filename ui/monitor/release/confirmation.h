#pragma once

#include "core/redis/target.h"

#include <QWidget>

class QLineEdit;

namespace lockscope::ui {

/// The reason for the audit log and, on a production connection, a word to type before going on.
class Confirmation : public QWidget {
    Q_OBJECT
public:
    /// `prompt` asks for `word`.
    Confirmation(const redis::Target& target, const QString& prompt, QString word);

    QString reason() const;
    bool given() const;

signals:
    void changed();

private:
    QString m_word;
    QLineEdit* m_reason;
    QLineEdit* m_typed = nullptr;
};

/// The name and URL of the server that is about to be changed.
QString serverText(const redis::Target& target);

} // namespace lockscope::ui
