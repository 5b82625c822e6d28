#pragma once

#include "ui/simulator/run/simulation_runner.h"

#include <QWidget>

class QPushButton;

namespace lockscope::ui {

class JobBar;
class WorldPicker;

/// The choice of world, Run and Stop, and a line on how the run is going or how it went.
class RunControls : public QWidget {
    Q_OBJECT

public:
    explicit RunControls(QWidget* parent = nullptr);

    WorldPicker* worlds() const { return m_worlds; }
    /// In the chosen world. Does nothing while busy.
    void run(const sim::Scenario& scenario);
    void stop();
    bool busy() const { return m_busy; }

    /// The scenario now in the form, to say when the last run no longer shows it.
    void compareWith(const sim::Scenario& scenario);

signals:
    void runRequested();
    void busyChanged();
    /// The run so far, then the finished run. Null if it failed after something of it was shown.
    void advanced(const lockscope::ui::SimulationPtr& simulation);
    void failed(const QString& message);
    void serversStarted(const lockscope::redis::Target& target, const QString& pattern);
    void serversStopped();
    void monitorRequested();

private:
    void take(const SimulationPtr& simulation);
    void end();
    void showStatus();

    SimulationRunner m_runner;
    SimulationPtr m_latest;
    sim::Scenario m_inForm;
    std::optional<int> m_maxRate;
    bool m_busy = false;
    WorldPicker* m_worlds;
    JobBar* m_bar;
    QPushButton* m_monitor;
};

} // namespace lockscope::ui
