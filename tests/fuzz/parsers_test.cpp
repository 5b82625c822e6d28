#include "tests/fuzz/parsers.h"
#include "tests/support/test.h"

using namespace lockscope;

class ParsersTest : public QObject {
    Q_OBJECT

private slots:
    void everySeedIsAcceptedAndSurvivesBeingCutShort() {
        for (const auto& [name, parser] : test::fuzzedParsers()) {
            for (const std::string& seed : parser.seeds) {
                QVERIFY2(parser.check(seed), seed.c_str());
                for (size_t size = 0; size < seed.size(); size += 1 + seed.size() / 50) {
                    QVERIFY_THROWS_NO_EXCEPTION(parser.check(std::string_view(seed).substr(0, size)));
                }
            }
        }
    }

    void whatFuzzingFoundStaysFixed() {
        const auto accepts = [](const char* parser, const std::string& input) {
            return test::fuzzedParsers().at(parser).check(input);
        };
        QVERIFY(accepts("address", "unix:///run/redis.sock?ssl=true"));
        QVERIFY(accepts("address", "cache?user=%ef%bb%bfops"));
        QVERIFY(!accepts("recording", "{\"event\":\"gone\",\"at_ms\":1,\"key\":\"a\",\"format\":\"\\udc00\"}"));
        QVERIFY(!accepts("audit", "{\"record\":\"intent\",\"audit_id\":\"a\",\"user\":\"\\udc00\"}"));
        const std::string intent = "{\"record\":\"intent\",\"audit_id\":\"a\"}\n";
        const std::string result = "{\"record\":\"result\",\"audit_id\":\"a\",\"result\":\"gone\"}\n";
        QVERIFY(accepts("audit", intent + result + intent));
        QVERIFY(accepts("audit", intent + intent + intent + result));
    }
};

LOCKSCOPE_TEST(ParsersTest)
#include "parsers_test.moc"
