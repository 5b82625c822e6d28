#include "tests/support/test.h"

#include <QFileInfo>
#include <QTemporaryDir>
#include <map>

namespace lockscope::test {
namespace {

std::map<QString, Factory>& registeredTests() {
    static std::map<QString, Factory> tests;
    return tests;
}

} // namespace

bool registerTest(const char* sourceFile, Factory factory) {
    const QString name = QFileInfo(sourceFile).fileName().remove("_test.cpp");
    return registeredTests().emplace(name, std::move(factory)).second;
}

void isolateFromUser() {
    static const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"}) {
        qputenv(variable, home.filePath(variable).toLocal8Bit());
    }
    qputenv("XDG_RUNTIME_DIR", home.path().toLocal8Bit());
    qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    qputenv("LC_ALL", "C.UTF-8");
    qputenv("QTEST_DISABLE_STACK_DUMP", "1");
    qunsetenv("LANGUAGE");
    qunsetenv("REDISCLI_AUTH");
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    if (!qEnvironmentVariableIsSet("RC_PARAMS")) {
        qputenv("RC_PARAMS", "seed=1 noshrink=0");
    }
}

int runTests(QStringList arguments) {
    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    if (!wanted.isEmpty() && !registeredTests().contains(wanted)) {
        qCritical("There is no test named %s", qPrintable(wanted));
        return 1;
    }
    int failures = 0;
    for (const auto& [name, factory] : registeredTests()) {
        if (wanted.isEmpty() || wanted == name) {
            failures += QTest::qExec(factory().get(), arguments);
        }
    }
    return failures == 0 ? 0 : 1;
}

void awaitOrThrow(const QString& what, const std::function<bool()>& condition) {
    if (!QTest::qWaitFor(condition, patienceMs)) {
        throw Error("Timed out waiting for " + what);
    }
}

QString sourcePath(const QString& relative) {
    return LOCKSCOPE_SOURCE_DIR "/" + relative;
}

} // namespace lockscope::test
