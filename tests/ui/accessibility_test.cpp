#include "tests/support/client.h"
#include "tests/support/test.h"
#include "tests/ui/window_user.h"

#include <QAccessible>
#include <QApplication>
#include <QTabBar>

using namespace lockscope;
using namespace lockscope::test;

class AccessibilityTest : public QObject {
    Q_OBJECT

    /// Whatever Tab reaches in the topmost window, on any of its tabs, and a screen reader cannot name.
    static QString unnamedStops(const WindowUser& user) {
        QWidget* front =
            QApplication::activeModalWidget() != nullptr ? QApplication::activeModalWidget() : user.window.get();
        QStringList unnamed;
        const auto check = [&] {
            for (QWidget* widget : front->findChildren<QWidget*>()) {
                const bool stop = widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
                                  widget->focusProxy() == nullptr;
                if (stop && QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty()) {
                    unnamed.append(QString(widget->metaObject()->className()) + ' ' + widget->objectName());
                }
            }
        };
        check();
        for (QTabBar* tabs : front->findChildren<QTabBar*>()) {
            for (int tab = 0; tab < tabs->count() && tabs->isVisible(); ++tab) {
                tabs->setCurrentIndex(tab);
                check();
            }
            tabs->setCurrentIndex(0);
        }
        unnamed.removeDuplicates();
        return unnamed.join(", ");
    }

private slots:
    void everyControlHasAName_data() {
        QTest::addColumn<QString>("entry");
        for (const char* entry : {"Monitor", "Simulator", "Lessons", "Audit log", "New Connection", "Patterns",
                                  "Force Release", "Bulk Release"}) {
            QTest::newRow(entry) << entry;
        }
    }

    void everyControlHasAName() {
        QFETCH(const QString, entry);
        Redis redis;
        redis("SET", "lock:a", "worker-7");
        WindowUser user;
        user.watch(named("staging", redis.target()));
        user.clickRow("locks", "lock:a");
        user.pick(entry);
        QCOMPARE(unnamedStops(user), "");
    }

    void everyControlOfALessonHasAName() {
        const WindowUser user;
        user.window->openLesson("short-lease");
        QCOMPARE(unnamedStops(user), "");
    }
};

LOCKSCOPE_TEST(AccessibilityTest)
#include "accessibility_test.moc"
