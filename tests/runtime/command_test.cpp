#include "core/runtime/command.h"
#include "tests/support/test.h"

#include <malloc.h>

using namespace lockscope;

class CommandTest : public QObject {
    Q_OBJECT

private slots:
    void aLongCommandCanBeOverwrittenWithoutLeaking() {
        const size_t usedBefore = mallinfo2().uordblks;
        Command command;
        for (int round = 0; round < 10'000; ++round) {
            command = Command("DEL", 1, 2, 3, 4, 5, 6, 7, 8, round);
        }
        QCOMPARE(command.size(), 10);
        QCOMPARE(std::string(command[9]), "9999");
        QVERIFY(mallinfo2().uordblks < usedBefore + 10'000);
    }
};

LOCKSCOPE_TEST(CommandTest)
#include "command_test.moc"
