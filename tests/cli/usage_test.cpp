#include <fmt/core.h>
#include <gmock/gmock.h>

#include <sstream>

#include "common/os/process.hpp"
#include "tests/support/process.hpp"

namespace skittish::test {
namespace {

using testing::HasSubstr;

std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream in(text);
    for (std::string line; std::getline(in, line);) lines.push_back(line);
    return lines;
}

/// What Bash offers for the last of these words.
std::vector<std::string> completions(const std::vector<std::string>& words) {
    std::vector<std::string> command{
        "bash", "-c",
        R"(. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _skittish; printf '%s\n' "${COMPREPLY[@]}")",
        source_folder() / "packaging/completion.sh", program_folder() / "skittish"};
    command.insert(command.end(), words.begin(), words.end());
    return lines_of(Process(command).finish().out);
}

TEST(Usage, EveryCommandHasHelpWithAnExampleAndCatchesAMisspeltOption) {
    const std::vector<std::string> commands = completions({""});
    EXPECT_THAT(commands, testing::IsSupersetOf({"run", "brain", "study", "new", "bench"}));
    for (const std::string& command : commands) {
        if (command == "view" && !exists(program_folder() / "skittish-view")) continue;
        const Outcome outcome = skittish({"help", command});
        EXPECT_EQ(outcome.status, 0) << command;
        EXPECT_THAT(outcome.out, HasSubstr("Example: skittish " + command));
        EXPECT_THAT(skittish({command, "--hlep"}).err, HasSubstr("did you mean --help?"))
            << command;
    }
}

TEST(Usage, HelpGroupsEveryCommandAndTheOptionsOfRunByTask) {
    const std::string help = skittish({"--help"}).out;
    EXPECT_THAT(help, HasSubstr("\nRun and watch:\n  run "));
    EXPECT_THAT(help, HasSubstr("\nMake your own:\n  list "));
    EXPECT_THAT(help, testing::Not(HasSubstr("Other commands")));
    EXPECT_THAT(skittish({"run", "--help"}).out,
                testing::ContainsRegex("--view .*\nBrains and other programs:\n.*--listen "));
}

TEST(Usage, TheWrongKindOfFileIsToldTheCommandThatTakesIt) {
    const Scratch scratch;
    const std::string file = scratch.write("pen.xml", "<scenario/>");
    const std::string recording = source_folder() / "tests/data/version-1.herd";
    std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"export", "hunt", scratch.path("a.csv")}, "`skittish run hunt --out hunt.herd` records"},
        {{"resume", file}, "`skittish run " + file + " --out pen.herd` records"},
        {{"analyze", "hunt"}, "this is a scenario; `skittish run hunt --view`"},
        {{"run", recording}, "this is a recording; `skittish view " + recording + "`"},
        {{"check", recording}, "this is a recording"},
        {{"run", "survival"}, "`skittish sweep survival --out survival-results`"},
        {{"run", "deer"}, "`skittish run meadow --set herd.species=deer`"},
        {{"sweep", file, "--out", scratch.path("out")}, "`skittish run " + file + " --view`"},
        {{"replay", recording}, "did you mean view?"},
    };
    if (exists(program_folder() / "skittish-view"))
        cases.push_back({{"view", "hunt"}, "`skittish run hunt --view` shows it"});
    for (const auto& [arguments, advice] : cases) {
        const Outcome outcome = skittish(arguments);
        EXPECT_EQ(outcome.status, 2) << advice;
        EXPECT_THAT(outcome.err, HasSubstr(advice));
    }
}

TEST(Usage, TheShellCompletesOptionsAndShippedNames) {
    EXPECT_THAT(completions({"run", "--dur"}), testing::ElementsAre("--duration"));
    EXPECT_THAT(completions({"run", "mea"}), testing::ElementsAre("meadow"));
    EXPECT_THAT(completions({"sweep", "surv"}), testing::ElementsAre("survival"));
}

TEST(Usage, ListSaysWhatShipsInASentenceEach) {
    const std::string all = skittish({"list"}).out;
    EXPECT_THAT(all, testing::ContainsRegex("\n  hunt +A wolf with a brain of its own stalks"));
    EXPECT_THAT(all, testing::ContainsRegex("\n  grazer +The brain of a sheep or a deer.\n"));
    EXPECT_THAT(lines_of(skittish({"list", "species", "--names"}).out),
                testing::AllOf(testing::Contains("deer"), testing::Not(testing::Contains("hunt"))));
}

TEST(Usage, ACopyOfAnyShippedFileWorksWhereItIsPut) {
    const Scratch scratch;
    for (const std::string kind : {"scenarios", "species", "brains", "experiments", "studies",
                                   "figures", "tunings", "presets"}) {
        for (const std::string& name : lines_of(skittish({"list", kind, "--names"}).out)) {
            const std::string copy = scratch.path(fmt::format("{}-{}.xml", kind, name));
            ASSERT_EQ(skittish({"new", fmt::format("{}/{}", kind, name), copy}).status, 0);
            const Outcome outcome = skittish({"check", copy});
            EXPECT_EQ(outcome.status, 0) << outcome.err;
        }
    }
}

TEST(Usage, NewNamesASpeciesAfterItsFileAndOverwritesNothing) {
    const Scratch scratch;
    ASSERT_EQ(skittish({"new", "sheep", scratch.path("goat & kid")}).status, 0);
    const std::string goat = scratch.path("goat & kid.xml");
    EXPECT_THAT(skittish({"check", goat}).out, HasSubstr("is the species goat & kid"));
    EXPECT_THAT(skittish({"new", "wolf", goat}).err, HasSubstr("already exists"));
    EXPECT_THAT(read_file(goat), HasSubstr(R"(diet="grass")"));
    EXPECT_EQ(skittish({"new", "wolf", scratch.path("wolf.py")}).status, 0);
    EXPECT_THAT(scratch.read("wolf.py"), HasSubstr("import skittish"));
    EXPECT_THAT(skittish({"new", "meadow", scratch.path("a.txt")}).err, HasSubstr("ends in .xml"));
    EXPECT_THAT(
        Process({"env", "-C", scratch.path(), program_folder() / "skittish", "run", "goat & kid"})
            .finish()
            .err,
        HasSubstr("did you mean goat & kid.xml?"));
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
        {{"run", "meadow", "--duratoin=5"}, "did you mean --duration?"},
        {{"run", "meadow", "--time", "5"}, "did you mean --duration?"},
        {{"brain", "--wrold", "127.0.0.1:1"}, "did you mean --world?"},
        {{"list", "speceis"}, "did you mean species?"},
        {{"new", "shep"}, "did you mean sheep?"},
        {{"new", "brain/grazr"}, "did you mean grazer?"},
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
