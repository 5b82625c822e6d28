#pragma once

#include "core/saved/connections.h"

#include <QObject>

namespace lockscope::ui {

/// The saved connections as last read, and the changes that need no form. Failures are shown over `window`.
class SavedList : public QObject {
    Q_OBJECT
public:
    explicit SavedList(QWidget* window);

    /// The command line and other windows share the file, so read it again before acting on it.
    void reload();
    const std::vector<saved::Connection>& all() const { return m_all; }
    /// Why the file cannot be read, or empty.
    const QString& problem() const { return m_problem; }

    /// Its id in the sidebar.
    static QString idOf(const saved::Connection& connection) { return "saved:" + connection.target.name; }
    std::optional<saved::Connection> find(const QString& id) const;

    /// Does nothing unless `id` is that of a saved connection.
    void saveSelection(const QString& id, const QJsonObject& selection);
    /// Saves the target's users with the connection of its name, and its passwords in the keychain.
    void saveLogin(const redis::Target& target);
    /// Asks first. True if it is gone.
    bool remove(const QString& id);

signals:
    void changed();

private:
    QWidget* m_window;
    std::vector<saved::Connection> m_all;
    QString m_problem;
};

} // namespace lockscope::ui
