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
constexpr std::int64_t golden_model = 4;

std::vector<GoldenRun> golden_runs() {
    return {{"arena", "cd924197f05056c050a6b176811dba7e"},
            {"beacon", "6b661635c75921ce8aa0b664cf08db30"},
            {"chase", "7854e3efee5421f8eaa4f43896e57b07"},
            {"famine", "0ecc13fd263d109291d55e7897758ef5"},
            {"farmyard", "115fe84c995140603590710c3cdbb77c"},
            {"formations", "a530da0b6a975abf30ff322ad45f676c"},
            {"hills", "08f377dccb17ac683256efa80ee7dcb7"},
            {"hunt", "fab17ee468f3075b00090f920fba71d2"},
            {"meadow", "152362ba462027a747f6c501306e1c94"},
            {"moods", "68500c0619cedd185741ff76f3c2315f"},
            {"scare", "91217cdc489611cf9454fc823144ef91"},
            {"sheepdog", "b5a038ead4c877f0a58d4a4d0e13d532"}};
}

std::string hash_at_end(const std::shared_ptr<const Model>& scenario, const Machine& machine) {
    World world(scenario, machine);
    while (!world.over()) world.step();
    return world.hash();
}

/// Tries each vector target and each number of threads at least once.
void expect_everywhere(const std::shared_ptr<const Model>& scenario, const std::string& hash) {
    const std::vector<std::string> targets = simd::available();
    const std::vector<std::size_t> thread_counts{1, 2, 3, 8};
    for (std::size_t i = 0; i < std::max(targets.size(), thread_counts.size()); ++i) {
        const std::size_t threads = thread_counts[i % thread_counts.size()];
        // The threads share even the smallest herd.
        const Machine machine{Threads(threads, 0), simd::Target(targets[i % targets.size()])};
        EXPECT_EQ(machine.simd.name(), targets[i % targets.size()]);
        EXPECT_EQ(hash_at_end(scenario, machine), hash)
            << machine.simd.name() << ", " << threads << " threads";
    }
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
                      "b7bfce71d7030f67d5138e58e5db2ac9");
}

}  // namespace
}  // namespace skittish::test
