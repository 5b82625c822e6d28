#include "tests/support/made_up_events.h"
#include "tests/support/test.h"
#include "ui/fit/fit_dialog.h"

#include <QLabel>
#include <QPushButton>

using namespace lockscope;

class FitDialogTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<const std::vector<monitor::Event>> eventsOf(const test::MadeUpLocks& locks) {
        return std::make_shared<const std::vector<monitor::Event>>(test::madeUpEvents(locks));
    }

private slots:
    void handsTheFittedScenarioOn() {
        ui::FitDialog dialog(eventsOf({}), "order:*");
        std::optional<sim::Scenario> chosen;
        connect(&dialog, &ui::FitDialog::scenarioChosen, [&](const sim::Scenario& scenario) { chosen = scenario; });
        dialog.show();
        QTRY_VERIFY_WITH_TIMEOUT(dialog.findChild<QPushButton*>("openFitted"), 60'000);
        QTest::mouseClick(dialog.findChild<QPushButton*>("openFitted"), Qt::LeftButton);
        QVERIFY(chosen && chosen->workload.work == lock::RandomDuration::fixed(100ms));
    }

    void staysInTheMiddleOfItsWindowAsItGrows() {
        QWidget window;
        window.resize(780, 580);
        window.show();
        auto* dialog = new ui::FitDialog(eventsOf({}), "order:*", &window);
        dialog->show();
        const int waitingHeight = dialog->height();
        QTRY_VERIFY_WITH_TIMEOUT(dialog->height() > 2 * waitingHeight, 60'000);
        QVERIFY((dialog->geometry().center() - window.geometry().center()).manhattanLength() < 20);
    }

    void saysWhyItWillNotAdvise() {
        const ui::FitDialog dialog(eventsOf({.holds = 3}), "order:*");
        QTRY_VERIFY(dialog.findChild<QLabel*>("fitStatus")->text().startsWith("No advice"));
        QVERIFY(!dialog.findChild<QPushButton*>("openFitted"));
    }
};

LOCKSCOPE_TEST(FitDialogTest)
#include "fit_dialog_test.moc"
