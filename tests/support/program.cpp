#include "tests/support/program.h"

#include "core/base/error.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QEventLoop>
#include <QJsonDocument>
#include <QTimer>

namespace lockscope::test {
namespace {

void awaitActivity(QProcess& process, const QDeadlineTimer& deadline) {
    QEventLoop loop;
    QObject::connect(&process, &QProcess::stateChanged, &loop, &QEventLoop::quit);
    QObject::connect(&process, &QProcess::readyRead, &loop, &QEventLoop::quit);
    QTimer::singleShot(static_cast<int>(deadline.remainingTime()), &loop, &QEventLoop::quit);
    loop.exec();
}

} // namespace

QList<QJsonObject> Finished::json() const {
    QList<QJsonObject> objects;
    for (const QString& line : output.split('\n', Qt::SkipEmptyParts)) {
        const auto document = QJsonDocument::fromJson(line.toUtf8());
        if (!document.isObject()) {
            throw Error("Not a JSON object: " + line);
        }
        objects << document.object();
    }
    return objects;
}

QString builtProgram(const QString& name) {
    return QCoreApplication::applicationDirPath() + "/../bin/" + name;
}

Finished runProgram(const QString& program, const QStringList& arguments, const QByteArray& input) {
    Background process(program, arguments);
    process.write(input);
    process.closeWriteChannel();
    const QDeadlineTimer deadline(std::chrono::minutes(3));
    while (process.state() != QProcess::NotRunning && !deadline.hasExpired()) {
        awaitActivity(process, deadline);
    }
    const bool exited = process.state() == QProcess::NotRunning && process.error() == QProcess::UnknownError;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

Finished runCli(const QStringList& arguments, const QByteArray& input) {
    return runProgram(builtProgram("lockscope-cli"), arguments, input);
}

Background::Background(const QString& program, const QStringList& arguments) {
    start(program, arguments);
}

QString Background::nextLine(const QString& part) {
    const QDeadlineTimer deadline(std::chrono::seconds(30));
    while (true) {
        while (canReadLine()) {
            const QString line = readLine();
            if (line.contains(part)) {
                return line.trimmed();
            }
        }
        if (state() == NotRunning || deadline.hasExpired()) {
            return {};
        }
        awaitActivity(*this, deadline);
    }
}

} // namespace lockscope::test
