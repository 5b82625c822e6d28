#include "tests/support/test.h"

#include <QCoreApplication>

int main(int argc, char** argv) {
    lockscope::test::isolateFromUser();
    const QCoreApplication application(argc, argv);
    return lockscope::test::runTests(QCoreApplication::arguments());
}
