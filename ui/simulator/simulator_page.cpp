#include "ui/simulator/simulator_page.h"

namespace lockscope::ui {

SimulatorPage::SimulatorPage(QWidget* parent) : QWidget(parent) {}

bool SimulatorPage::openScenario(const sim::Scenario& /*scenario*/) {
    return false;
}

bool SimulatorPage::openFile(const QString& /*path*/) {
    return false;
}

void SimulatorPage::run() {}

bool SimulatorPage::maybeClose() {
    return true;
}

QList<QAction*> SimulatorPage::fileActions() const {
    return {};
}

QList<QAction*> SimulatorPage::runActions() const {
    return {};
}

} // namespace lockscope::ui
