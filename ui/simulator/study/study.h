#pragma once

#include "core/sim/batch.h"
#include "ui/common/background_job.h"
#include "ui/simulator/run/exports.h"

#include <QWidget>

class QSpinBox;

namespace lockscope::ui {

class Banner;
class JobBar;

/// What a sweep and a hunt share: many virtual runs in the background, a number of seeds, progress and Stop.
class Study : public QWidget {
    Q_OBJECT

public:
    virtual void start(const sim::Scenario& scenario) = 0;
    virtual Exports exports() = 0;

    void stop() { m_job.stop(); }
    bool busy() const { return m_job.busy(); }

signals:
    /// It wants start() with the scenario in the form.
    void startRequested();
    /// The user wants this scenario in the form, and run.
    void scenarioChosen(const lockscope::sim::Scenario& scenario);
    /// It has started or ended.
    void changed();

protected:
    Study(const QString& verb, int seeds, QWidget* parent);

    /// Runs `work` in the background, and then what it returns on the GUI thread.
    void launch(std::function<std::function<void()>(const sim::Batch&)> work);
    virtual QString describeProgress(size_t done, size_t total) const = 0;

    QSpinBox* m_seeds;
    JobBar* m_bar;
    Banner* m_problem;

private:
    BackgroundJob m_job;
};

} // namespace lockscope::ui
