// One seed gives one result. These run under GCC at -O3, under Clang at -O1, and on ARM64.
#include <gtest/gtest.h>

#include "common/host/parallel.hpp"
#include "common/maths/simd.hpp"
#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

struct GoldenRun {
    std::string scenario;
    std::string hash;  ///< at the end of the run that `abridged` gives

    friend std::ostream& operator<<(std::ostream& out, const GoldenRun& run) {
        return out << run.scenario;
    }
};

// A change to the model or to a shipped file changes these: then raise model_version too.
constexpr std::int64_t golden_model = 7;

std::vector<GoldenRun> golden_runs() {
    return {{"ambush", "679027b9e448f65fe0240518e08ce7ff"},
            {"arena", "0b7c2bce564ea3f195076da9174e72eb"},
            {"beacon", "d685b6b47190450fb8c07817ac948214"},
            {"chase", "7854e3efee5421f8eaa4f43896e57b07"},
            {"day", "ed7582ab20623e38426c0b96afe05387"},
            {"famine", "0ecc13fd263d109291d55e7897758ef5"},
            {"farmyard", "7df38051d3c44396e28893eb43879015"},
            {"formations", "17976d387e6a9591a5e126c4a8a18dde"},
            {"gate", "91a4d0de9b12062804e65976a9eff8f3"},
            {"generations", "6c55d1d58587b91e7dca1e3cc02190f7"},
            {"goats", "ccbc6a41c0525695f78670bfcb4c7023"},
            {"hills", "88588fe2be285c0841e15065d3921cb3"},
            {"hunt", "d3c0a3c314f2153caf0540daf17531d6"},
            {"meadow", "3f4c53fa8505c4f8de0d6ae7d5c70d7a"},
            {"moods", "2dd8218da935583c0d5d9a3a6a361b38"},
            {"pack", "e914b57706b19a818bd0d6a63a993113"},
            {"scare", "91217cdc489611cf9454fc823144ef91"},
            {"sheepdog", "d3ea4d47811869126270e8c22ab54641"},
            {"valley", "9617b1e1745409faf14aa3b055b8c710"},
            {"zebras", "ff1eb4d85a46dff2843bf4cd6d142982"}};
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
    expect_everywhere(abridged(GetParam().scenario), GetParam().hash);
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
                      "3f9ef12efbfc08e929ddb149ad33f087");
}

}  // namespace
}  // namespace skittish::test
