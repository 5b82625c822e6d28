#pragma once

#include "core/redis/target.h"

#include <QWidget>

class QAction;

namespace lockscope::sim {
struct Scenario;
}

namespace lockscope::ui {

/// The simulator: a scenario's form beside what running it shows. Destroying it stops whatever is running.
class SimulatorPage : public QWidget {
    Q_OBJECT

public:
    explicit SimulatorPage(QWidget* parent = nullptr);

    /// These ask before unsaved changes are replaced. False if the user kept them, or was told why the file is bad.
    bool openScenario(const sim::Scenario& scenario);
    bool openFile(const QString& path);

    void run();

    /// Offers to save any changes. False if the user would rather not close.
    bool maybeClose();

    /// For the menu bar. Their shortcuts work while the page shows. A separator is an action too.
    QList<QAction*> fileActions() const;
    QList<QAction*> runActions() const;

signals:
    /// A scenario file was opened or saved.
    void fileUsed(const QString& path);
    /// A run on real Redis has begun. Its locks are on `target` and match the glob `pattern`.
    void serversStarted(const lockscope::redis::Target& target, const QString& pattern);
    void serversStopped();
    /// The user asked to see those locks in the monitor.
    void monitorRequested();
};

} // namespace lockscope::ui
