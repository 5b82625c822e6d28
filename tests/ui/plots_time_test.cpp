#include "tests/support/test.h"
#include "ui/common/theme.h"
#include "ui/plots/time_plot.h"

#include <QApplication>
#include <QWheelEvent>
#include <numeric>
#include <rapidcheck.h>

using namespace lockscope;
using namespace lockscope::ui;

class PlotsTimeTest : public QObject {
    Q_OBJECT

    static QPoint pointAt(const TimePlot& plot, const TimeAxis& axis, double time) {
        return {qRound(scaleAcross(plot, axis.view()).x(time)), plot.height() / 2};
    }

    static void moveMouse(QWidget& widget, QPoint to, Qt::MouseButtons held = {}) {
        QMouseEvent move(QEvent::MouseMove, to, widget.mapToGlobal(to), Qt::NoButton, held, {});
        QApplication::sendEvent(&widget, &move);
    }

private slots:
    void theViewNeverLeavesTheExtent() {
        QVERIFY(rc::check([] {
            TimeAxis axis;
            axis.setExtent({0, 60});
            for (const int move : *rc::gen::container<std::vector<int>>(rc::gen::inRange(-100, 100))) {
                move % 2 == 0 ? axis.zoom(std::pow(1.2, move), axis.view().middle() + move) : axis.pan(move);
                RC_ASSERT(axis.view().from >= 0 && axis.view().to <= 60 + 1e-9 && axis.view().length() > 0);
            }
        }));
    }

    void aLiveViewFollowsUntilItIsZoomed() {
        TimeAxis axis;
        axis.setExtent({0, 10});
        axis.setExtent({0, 20});
        QCOMPARE(axis.view(), (TimeRange{0, 20}));
        axis.zoom(2, 0);
        axis.setExtent({0, 30});
        QCOMPARE(axis.view(), (TimeRange{0, 10}));
    }

    void pointingAtOnePlotReadsAll() {
        TimeAxis axis;
        axis.setExtent({0, 10});
        TimePlot first("First", nullptr, &axis);
        TimePlot second("Second", nullptr, &axis);
        first.resize(600, 200);
        second.setData(second.addSeries("taken"), {1, 2, 3}, {10, 20, qQNaN()});
        second.setMarks({{2, 4, "A pause"}});
        moveMouse(first, pointAt(first, axis, 2));
        VERIFY_CONTAINS(second.readout(), "A pause, taken: 20");
        for (const double noData : {3.0, 9.0}) {
            moveMouse(first, pointAt(first, axis, noData));
            QVERIFY2(second.readout().endsWith(", taken"), qPrintable(second.readout()));
        }
    }

    void mouseAndKeysZoomAndPan() {
        TimeAxis axis;
        axis.setExtent({0, 100});
        TimePlot plot("Plot", nullptr, &axis);
        plot.resize(600, 200);
        plot.show();
        const QPoint anchor = pointAt(plot, axis, 25);
        QWheelEvent wheel(anchor, anchor, {}, {0, 480}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&plot, &wheel);
        QVERIFY(axis.view().length() < 50);
        QVERIFY(std::abs(pointAt(plot, axis, 25).x() - anchor.x()) <= 2);

        QTest::mousePress(&plot, Qt::LeftButton, {}, anchor);
        moveMouse(plot, anchor + QPoint(80, 0), Qt::LeftButton);
        QTest::mouseRelease(&plot, Qt::LeftButton, {}, anchor + QPoint(80, 0));
        QVERIFY(std::abs(pointAt(plot, axis, 25).x() - anchor.x() - 80) <= 2);

        QTest::keyClick(&plot, Qt::Key_0);
        QVERIFY(!axis.zoomed());
        QTest::keyClick(&plot, Qt::Key_Plus);
        QCOMPARE(axis.view().length(), 50);
    }

    void slidingForgetsOldPoints() {
        TimePlot plot("Plot");
        const int series = plot.addSeries("value");
        for (int second = 0; second < 1000; ++second) {
            plot.append(series, second, second);
            plot.slideTo(second - 2.5, second);
        }
        QCOMPARE(plot.values(series), (QList<double>{996, 997, 998, 999}));
    }

    void aSpikeAmongCrowdedGapsIsDrawn() {
        TimeAxis axis;
        axis.setExtent({0, 10'000});
        TimePlot plot("Plot", nullptr, &axis);
        plot.resize(600, 200);
        QList<double> times(10'000);
        std::iota(times.begin(), times.end(), 0);
        QList<double> values(times.size(), qQNaN());
        values[3310] = 0;
        values[3311] = 100;
        plot.setData(plot.addSeries("wait"), times, values);
        plot.show();
        const QImage picture = plot.grab().toImage().scaled(plot.size());
        const QRect around(pointAt(plot, axis, 3310) - QPoint(3, 0), QSize(7, 1));
        QVERIFY(picture.copy(around) != picture.copy(around.translated(10, 0)));
    }

    void itFollowsTheTheme() {
        TimePlot plot("Plot");
        plot.show();
        for (const Appearance appearance : {Appearance::Dark, Appearance::Light}) {
            theme().apply(appearance);
            QTRY_COMPARE(plot.grab().toImage().pixelColor(1, plot.height() - 2), theme().colours().surface);
        }
    }
};

LOCKSCOPE_TEST(PlotsTimeTest)
#include "plots_time_test.moc"
