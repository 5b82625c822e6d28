#include "core/base/files.h"
#include "tests/support/test.h"

#include <QTemporaryDir>
#include <fcntl.h>
#include <sys/stat.h>

using namespace lockscope;

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void aPipeIsWrittenToAndNotReplaced() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("pipe");
        QCOMPARE(mkfifo(qPrintable(path), S_IRWXU), 0);
        QFile reader;
        QVERIFY(reader.open(open(qPrintable(path), O_RDONLY | O_NONBLOCK), QFile::ReadOnly, QFile::AutoCloseHandle));
        writeFileAtomically(path, "seed = 1\n");
        QCOMPARE(reader.readAll(), "seed = 1\n");
    }

    void aFileThatFailsToBeReadIsNotTakenForAnEmptyOne() {
        // It opens, and nothing is mapped where reading starts.
        VERIFY_CONTAINS(test::messageOf([] { readTextFile("/proc/self/mem"); }), "Cannot read");
    }
};

LOCKSCOPE_TEST(FilesTest)
#include "files_test.moc"
