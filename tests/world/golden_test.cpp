// One seed gives one result. These run under GCC at -O3, under Clang at -O1, and on ARM64.
#include <gtest/gtest.h>

#include "common/maths/simd.hpp"
#include "common/os/parallel.hpp"
#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

struct GoldenRun {
    std::string scenario;
    std::string hash;  ///< at the scenario's own end

    friend std::ostream& operator<<(std::ostream& out, const GoldenRun& run) {
        return out << run.scenario;
    }
};

// A change to the model or to a shipped file changes these: then raise model_version too.
constexpr std::int64_t golden_model = 3;

std::vector<GoldenRun> golden_runs() {
    return {{"arena", "076b2a75bc5dcf13b78a068183bb2601"},
            {"beacon", "d2931c9259fe823ce84e71c7c633b081"},
            {"chase", "844cdec72028af9093ef6e5d8ed625a3"},
            {"famine", "cf7bd501489719b8c19cde7aa0231631"},
            {"farmyard", "1579ea79c01d58240a12874c56c7a388"},
            {"formations", "13ae5e9197e03d2e5167bcdb717a1243"},
            {"hills", "ac875e3cc1d88c12bf43842a25afe67c"},
            {"hunt", "5af7091362ac643e5feeb61a679c77eb"},
            {"meadow", "a4d8087d752b2f4b64b1f17b7de04b46"},
            {"moods", "6234f9fef5b34c925520fd29ec6f8b56"},
            {"scare", "671eaa00487348026957cf009fd693ce"},
            {"sheepdog", "9a350093a19f2736a38dfd080f2ef288"}};
}

std::string hash_at_end(const std::shared_ptr<const Scenario>& scenario) {
    World world(scenario);
    while (!world.over()) world.step();
    return world.hash();
}

/// Tries each vector target and each number of threads at least once.
void expect_everywhere(const std::shared_ptr<const Scenario>& scenario, const std::string& hash) {
    const std::vector<std::string> targets = simd::available();
    const std::vector<std::size_t> thread_counts{1, 2, 3, 8};
    for (std::size_t i = 0; i < std::max(targets.size(), thread_counts.size()); ++i) {
        const std::size_t threads = thread_counts[i % thread_counts.size()];
        const ThreadLimit shared_however_few(threads, 0);
        simd::use(targets[i % targets.size()]);
        EXPECT_EQ(simd::in_use(), targets[i % targets.size()]);
        EXPECT_EQ(hash_at_end(scenario), hash) << simd::in_use() << ", " << threads << " threads";
    }
    simd::use("auto");
}

class GoldenScenario : public testing::TestWithParam<GoldenRun> {};

TEST_P(GoldenScenario, HasItsHashOnEveryVectorTargetAndThreadCount) {
    expect_everywhere(shipped(GetParam().scenario), GetParam().hash);
}

INSTANTIATE_TEST_SUITE_P(Golden, GoldenScenario, testing::ValuesIn(golden_runs()),
                         testing::PrintToStringParamName());

TEST(Golden, EveryShippedScenarioHasAHashOfThisModel) {
    std::vector<std::string> names;
    for (const GoldenRun& run : golden_runs()) names.push_back(run.scenario);
    EXPECT_EQ(names, shipped_names("scenarios"));
    EXPECT_EQ(model_version, golden_model);
}

// No shipped scenario has several cohorts of one species, a crush, or routes through clutter.
TEST(Golden, AStampedeAmongEveryKindOfBarrierHasItsHash) {
    std::string clutter;
    for (int i = 0; i < 120; ++i) {
        const auto near = [i](int step, int low, int width) {
            return std::to_string(low + i * step % width);
        };
        clutter += "<wall x1='" + near(7, 72, 31) + "' y1='" + near(11, -80, 157) + "' x2='" +
                   near(7, 74, 31) + "' y2='" + near(11, -79, 157) + "'/>";
    }
    expect_everywhere(scenario_of(clutter + R"(
        <field width="220" depth="180" relief="8"/><weather wind-speed="3" wind-from="200"/>
        <water x="30" y="20" radius="8"/><rock x="-20" radius="4"/><wall x1="-50" y1="-40" x2="40" y2="-20"/>
        <fence x1="60" y1="-60" x2="70" y2="50"/><herd count="1700" radius="90"/><herd count="300" x="-60" y="50" radius="7"/>
        <herd species="deer" count="150" radius="80"/><herd species="wolf" count="15" radius="90"/>
        <herd count="10" x="100" y="-80" radius="5"><goal x="80" y="85"/></herd>)",
                                  {"scenario.duration=3"}),
                      "9ee1f966f5b88a8e5869d8a76616c1dd");
}

}  // namespace
}  // namespace skittish::test
