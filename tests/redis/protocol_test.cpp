#include "core/redis/protocol.h"
#include "tests/support/test.h"

#include <rapidcheck.h>

using namespace lockscope;
using namespace lockscope::redis;

class ProtocolTest : public QObject {
    Q_OBJECT

private slots:
    void anyWordsSurviveAnySplitting() {
        QVERIFY(rc::check([](const std::vector<std::string>& words) {
            Command command("ECHO");
            for (const std::string& word : words) {
                command.add(word);
            }
            std::string stream;
            encodeCommand(command, false, stream);
            ReplyReader reader;
            std::optional<Reply> reply;
            const size_t step = *rc::gen::inRange<size_t>(1, 40);
            for (size_t offset = 0; offset < stream.size(); offset += step) {
                RC_ASSERT(!reply);
                reader.feed(std::string_view(stream).substr(offset, step));
                reply = reader.next();
            }
            RC_ASSERT(reply.value().items.size() == command.size());
            for (size_t index = 0; index < command.size(); ++index) {
                RC_ASSERT(reply->items[index].text == std::string(command[index]));
            }
        }));
    }

    void refusesWhatIsMalformedOrTooLarge() {
        const auto complaint = [](const std::string& bytes) {
            ReplyReader reader;
            reader.feed(bytes);
            return test::messageOf([&] { reader.next(); });
        };
        VERIFY_CONTAINS(complaint("HTTP/1.1 400 Bad Request\r\n"), "not in the Redis protocol");
        VERIFY_CONTAINS(complaint(":12x\r\n"), "not in the Redis protocol");
        VERIFY_CONTAINS(complaint("*2000000000\r\n"), "limit");
        VERIFY_CONTAINS(complaint("*600000\r\n*600000\r\n"), "limit");
        VERIFY_CONTAINS(complaint("$2000000000\r\n" + std::string(ReplyReader::largestReplyBytes, 'x')), "limit");
    }
};

LOCKSCOPE_TEST(ProtocolTest)
#include "protocol_test.moc"
