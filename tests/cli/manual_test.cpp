#include "core/base/files.h"
#include "tests/support/client.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

#include <QDir>
#include <QTemporaryDir>

using namespace lockscope;

/// Runs the manual's `sh` blocks, and follows its links.
class ManualTest : public QObject {
    Q_OBJECT

    static QFileInfoList pages() {
        return QDir(test::sourcePath("docs")).entryInfoList({"*.md"}) << QFileInfo(test::sourcePath("README.md"));
    }

    static QStringList captures(const QFileInfo& page, const QString& pattern) {
        QStringList found;
        const QRegularExpression expression(pattern, QRegularExpression::DotMatchesEverythingOption);
        for (const auto& match : expression.globalMatch(QString::fromStdString(readTextFile(page.filePath())))) {
            found << match.captured(1);
        }
        return found;
    }

private slots:
    void commandsWork_data() {
        QTest::addColumn<QString>("commands");
        for (const QFileInfo& page : pages()) {
            int number = 0;
            for (const QString& block : captures(page, "```sh\n(.*?)```")) {
                QTest::addRow("%s %d", qPrintable(page.fileName()), ++number) << block;
            }
        }
    }

    void commandsWork() {
        QFETCH(QString, commands);
        test::Redis redis;
        redis("SET", "order_lock", "worker-7");
        const QTemporaryDir folder;
        const QString script = "cd \"$1\"; cp -r \"$2\" examples; PATH=$3:$PATH\n" +
                               commands.replace("localhost:6379", redis.address().toString());
        const auto run = test::runProgram("bash", {"-e", "-o", "pipefail", "-c", script, "manual", folder.path(),
                                                   test::sourcePath("resources/examples"), test::builtProgram("")});
        QVERIFY2(run.status == 0, qPrintable(run.errors));
    }

    void linksLeadSomewhere() {
        for (const QFileInfo& page : pages()) {
            for (const QString& link : captures(page, "\\]\\((?!http)([\\w./-]+)")) {
                QVERIFY2(page.dir().exists(link), qPrintable(page.fileName() + " links to " + link));
            }
        }
    }

    void theLeastAclIsEnoughToWatchAndRelease() {
        const QStringList rules = captures(QFileInfo(test::sourcePath("docs/connections.md")), "```text\n(.*?)```");
        test::Redis redis;
        const auto grant = [&](const QString& rule) {
            const QStringList words = rule.simplified().split(' ');
            return test::runProgram("redis-cli", QStringList{"-u", redis.url()} + words).output.trimmed();
        };
        const QString owner = "8743c9c0-0795-4907-87fd-6c719a6b4586:57";
        redis("HSET", "lock:order", owner.toStdString(), 1);
        const QString url = "redis://lockscope:PASSWORD@" + redis.address().toString();
        const QStringList release{"release", url, "lock:order", "--owner", owner, "--yes", "--json"};

        QCOMPARE(grant(rules.value(0)), "OK");
        const auto watch = test::runCli({"watch", url, "--for", "1s"});
        VERIFY_CONTAINS(watch.output, "lock:order");
        QCOMPARE(watch.errors, "");
        QCOMPARE(test::runCli(release).status, 3);
        QCOMPARE(grant(rules.value(1)), "OK");
        const QJsonObject released = test::runCli(release).json().value(0);
        QCOMPARE(released["result"].toString(), "released");
        QCOMPARE(released["woke_waiters"], QJsonValue(true));
    }
};

LOCKSCOPE_TEST(ManualTest)
#include "manual_test.moc"
