#include <gmock/gmock.h>

#include "common/process.hpp"
#include "tests/support/process.hpp"

namespace skittish::test {
namespace {

using testing::HasSubstr;

TEST(Usage, EveryCommandHasHelpWithAnExample) {
    for (const std::string command :
         {"run", "world", "brain", "check", "export", "plot", "bench"}) {
        const Outcome outcome = skittish({command, "--help"});
        EXPECT_EQ(outcome.status, 0) << command;
        EXPECT_THAT(outcome.out, HasSubstr("Example: skittish " + command));
    }
}

TEST(Usage, SetMayStandAnywhereAndTakeSeveralValues) {
    const Outcome outcome = skittish({"run", "--set", "herd.count=3", "scenario.duration=1",
                                      "meadow", "--set", "scenario.tick-rate=7", "--json"});
    EXPECT_THAT(outcome.out, HasSubstr(R"("ticks":7,"animals":4)")) << outcome.err;
}

TEST(Usage, AResultThatCannotBeWrittenIsAFailure) {
    const std::string program = program_folder() / "skittish";
    EXPECT_EQ(Process({"sh", "-c", "\"$0\" check meadow >/dev/full", program}).finish().status, 1);
}

TEST(Usage, AWrongOptionGivesStatus2AndNamesTheCause) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"rnu", "meadow"}, "did you mean run?"},
        {{"run", "medow"}, "did you mean meadow?"},
        {{"run", "meadow", "--brains", "pool:0"}, "pool:N with N from 1"},
        {{"run", "meadow", "--speed", "nan"}, "--speed nan: expected a number"},
        {{"run", "meadow", "--duration", "-1"}, "expected seconds from 0"},
        {{"run", "meadow", "--seed", "x"}, "expected a whole number"},
        {{"run", "meadow", "--threads", "0"}, "--threads 0: expected a whole number"},
        {{"run", "meadow", "--simd", "mmx"}, "scalar"},
        {{"run", "meadow", "--set", "herd"}, "expected PATH=VALUE"},
        {{"run", "meadow", "--set", "wether.wind-speed=1"}, "did you mean weather?"},
        {{"run", "meadow", "--listen", "7400"}, "expected HOST:PORT"},
        {{"run", "meadow", "--warm-up", "500"}, "less than the duration"},
        {{"run", "meadow", "--colour"}, "--colour"},
        {{"brain", "--world", "127.0.0.1:1", "--animals", "-1"}, "--animals -1: expected"},
        {{"export", "absent.herd", "out.csv"}, "absent.herd: expected a recording"},
    };
    for (const auto& [arguments, cause] : cases) {
        const Outcome outcome = skittish(arguments);
        EXPECT_EQ(outcome.status, 2) << cause;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_EQ(outcome.out, "");
    }
}

}  // namespace
}  // namespace skittish::test
