#include "tests/support/test.h"

#include <QApplication>

int main(int argc, char** argv) {
    lockscope::test::isolateFromUser();
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const QApplication application(argc, argv);
    return lockscope::test::runTests(QApplication::arguments());
}
