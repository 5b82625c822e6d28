#include "core/lock/random_duration.h"
#include "tests/support/test.h"

#include <algorithm>

using namespace lockscope;
using lock::RandomDuration;

class RandomDurationTest : public QObject {
    Q_OBJECT

    static std::vector<double> sortedDrawsMs(std::string_view text) {
        const RandomDuration duration = RandomDuration::parse(text);
        Random random(1);
        std::vector<double> draws(100'000);
        std::ranges::generate(draws, [&] { return toMs(duration.draw(random)); });
        std::ranges::sort(draws);
        return draws;
    }

private slots:
    void readsWhatPeopleType() {
        QCOMPARE(RandomDuration::parse(" Uniform( 25 ms ,75ms ) ").toString(), "uniform(25ms, 75ms)");
        QCOMPARE(RandomDuration::parse("exponential(1.5s)").toString(), "exp(1.5s)");
        QCOMPARE(RandomDuration::parse("lognormal（10ms，1s）").toString(), "lognormal(10ms, 1s)");
        QCOMPARE(RandomDuration::parse("250us"), RandomDuration::fixed(250us));
    }

    void namesWhatIsWrong() {
        VERIFY_CONTAINS(test::messageOf([] { RandomDuration::parse("normal(1s, 2s)"); }), "uniform(LOW, HIGH)");
        VERIFY_CONTAINS(test::messageOf([] { RandomDuration::parse("uniform(2s, 1s)"); }), "smaller");
        VERIFY_CONTAINS(test::messageOf([] { RandomDuration::parse("exp(10)"); }), "unit");
        VERIFY_CONTAINS(test::messageOf([] { RandomDuration::parse("lognormal(0s, 1s)"); }), "median");
    }

    void drawsHaveTheirStatedShape() {
        const auto near = [](double actual, double expected) { return std::abs(actual / expected - 1) < 0.03; };
        QVERIFY(near(sortedDrawsMs("exp(10ms)")[50'000], 10 * std::log(2)));
        const auto uniform = sortedDrawsMs("uniform(25ms, 75ms)");
        QVERIFY(uniform.front() >= 25 && uniform.back() <= 75 && near(uniform[10'000], 30));
        const auto lognormal = sortedDrawsMs("lognormal(10ms, 200ms)");
        QVERIFY(near(lognormal[50'000], 10) && near(lognormal[99'000], 200));
    }
};

LOCKSCOPE_TEST(RandomDurationTest)
#include "random_duration_test.moc"
