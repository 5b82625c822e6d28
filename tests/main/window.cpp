#include "tests/support/test.h"

#include <QApplication>

int main(int argc, char** argv) {
    lockscope::test::isolateFromUser();
    const QApplication application(argc, argv);
    return lockscope::test::runTests(QApplication::arguments());
}
