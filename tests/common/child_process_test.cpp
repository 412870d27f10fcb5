#include "common/os/child_process.hpp"

#include <gmock/gmock.h>

#include "tests/support/process.hpp"

namespace skittish::test {
namespace {

using Arguments = std::vector<std::string>;

TEST(ChildProcess, ReportsHowItEnded) {
    EXPECT_TRUE(ChildProcess(Arguments{"true"}, {}).wait().succeeded());
    EXPECT_EQ(ChildProcess([] { return 3; }, {}).wait().describe(), "ended with status 3");

    ChildProcess sleeper(Arguments{"sleep", "600"}, {});
    EXPECT_FALSE(sleeper.try_wait());
    sleeper.signal(SIGTERM);
    EXPECT_TRUE(eventually(any_child_has_ended));
    EXPECT_EQ(sleeper.wait().as_in_a_shell(), 128 + SIGTERM);
}

TEST(ChildProcess, AMissingProgramIsAnErrorAndLeavesNoChild) {
    try {
        const ChildProcess child(Arguments{"no-such-program-anywhere"}, {});
        FAIL() << "it started";
    } catch (const std::system_error& error) {
        EXPECT_TRUE(is_missing_program(error));
        EXPECT_THAT(error.what(), testing::HasSubstr("no-such-program-anywhere"));
    }
    EXPECT_FALSE(any_child_has_ended());
}

TEST(ChildProcess, EndsWithItsLastOwner) {
    pid_t pid = 0;
    {
        std::vector<ChildProcess> owners;
        pid = owners.emplace_back(Arguments{"sleep", "600"}, ChildOptions{}).pid();
        owners.reserve(100);
        EXPECT_FALSE(owners.front().try_wait());
    }
    EXPECT_EQ(kill(pid, 0), -1);
}

}  // namespace
}  // namespace skittish::test
