// Who can reach a run, with real programs, real users and real folders.
#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>
#include <list>

#include "common/net/socket.hpp"
#include "common/os/process.hpp"
#include "tests/support/process.hpp"

namespace skittish::test {
namespace {

using testing::HasSubstr;

class OwnKey : public testing::Test {
  protected:
    using Strings = std::vector<std::string>;

    /// The environment of a user whose home is this.
    [[nodiscard]] Strings living_in(const std::string& home) const {
        return {"HOME=" + home, "XDG_CONFIG_HOME", "TMPDIR=" + scratch.path()};
    }
    [[nodiscard]] std::string folder(const std::string& name) const {
        std::filesystem::create_directories(scratch.path(name));
        return scratch.path(name);
    }
    [[nodiscard]] std::filesystem::perms access_to(const std::string& name) const {
        return std::filesystem::status(scratch.path(name)).permissions();
    }

    static constexpr auto owner_only = static_cast<std::filesystem::perms>(0600);
    const Strings slow_run{"skittish", "run", "hunt", "--brains", "pool:1", "--speed", "0.1"};
    Scratch scratch;
};

TEST_F(OwnKey, FirstRunsThatRaceAllKeepTheSameOne) {
    const Strings user = living_in(folder("home"));
    std::list<Process> runs;
    for (int run = 0; run < 6; ++run) runs.emplace_back(slow_run, user);
    for (const Process& run : runs) EXPECT_EQ(skittish({"status", run.address()}, user).status, 0);
    EXPECT_EQ(access_to("home/.config/skittish/key"), owner_only);
    EXPECT_EQ(
        std::distance(std::filesystem::directory_iterator(folder("home/.config/skittish")), {}), 1);
}

TEST_F(OwnKey, IsKeptInATemporaryFolderIfTheHomeIsAbsentOrReadOnly) {
    for (const std::string& home : {scratch.path("absent"), std::string("/proc")}) {
        const Process run(slow_run, living_in(home));
        EXPECT_EQ(skittish({"status", run.address()}, living_in(home)).status, 0);
        EXPECT_THAT(run.err(), testing::Not(HasSubstr("warning")));
    }
    EXPECT_EQ(access_to("skittish-" + std::to_string(geteuid()) + "/key"), owner_only);
    EXPECT_FALSE(std::filesystem::exists(scratch.path("absent")));
}

TEST_F(OwnKey, WithNowhereToWriteARunStillSignsAndFinishes) {
    const Outcome outcome = skittish({"run", "hunt", "--duration", "1", "--brains", "pool:2"},
                                     {"HOME=/proc", "XDG_CONFIG_HOME", "TMPDIR=/proc"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("cannot keep a key"));
}

TEST_F(OwnKey, ACopyThatOthersCouldReadIsClosedToThem) {
    const std::string copy = folder("home/.config/skittish") + "/key";
    scratch.write("home/.config/skittish/key", "a key that was pasted here");
    std::filesystem::permissions(copy, static_cast<std::filesystem::perms>(0644));
    const Process run(slow_run, living_in(folder("home")));
    EXPECT_EQ(skittish({"status", run.address(), "--key-file", copy}).status, 0);
    EXPECT_EQ(access_to("home/.config/skittish/key"), owner_only);
}

TEST_F(OwnKey, AMistypedKeyFileIsAnErrorAndNotANewKey) {
    const net::Socket silent(net::resolve("127.0.0.1:0"));
    const std::string address = net::to_string(silent.local());
    for (Strings words : {Strings{"run", "hunt", "--duration", "1"},
                          {"world", "hunt", "--wait", "1"},
                          {"brain", "--world", address, "--wait", "1"},
                          {"status", address}}) {
        words.insert(words.end(), {"--key-file", scratch.path("kye")});
        const Outcome outcome = skittish(words);
        EXPECT_EQ(outcome.status, 2) << words[0];
        EXPECT_THAT(outcome.err, HasSubstr("kye: there is no such key file"));
        EXPECT_FALSE(std::filesystem::exists(scratch.path("kye")));
    }
}

TEST_F(OwnKey, OnlyTheUsersOwnRecordingSaysWhereResumeListensAndWithWhichKey) {
    const Strings maker = living_in(folder("maker"));
    const std::string key = scratch.write("shared", "a key that the maker knows");
    const std::string out = scratch.path("a.herd");
    Process first({"skittish", "run", "hunt", "--brains", "inline", "--speed", "1", "--out", out,
                   "--listen", "127.0.0.2:0", "--key-file", key},
                  maker);
    const std::string address = first.address();
    first.signal(SIGINT);
    first.finish();
    const std::string as_made = read_file(out);

    const auto is_served_as_before = [&](const std::string& recording, const Strings& user) {
        Process resumed({"skittish", "resume", recording, "--speed", "1"}, user);
        const bool same_address = resumed.address() == address;
        Strings status{"status", resumed.address()};
        if (same_address) status.insert(status.end(), {"--key-file", key});
        EXPECT_EQ(skittish(status, user).status, 0);
        EXPECT_THAT(resumed.address(),
                    testing::StartsWith(same_address ? "127.0.0.2:" : "127.0.0.1:"));
        resumed.signal(SIGINT);
        resumed.finish();
        return same_address;
    };
    EXPECT_TRUE(is_served_as_before(out, maker));
    EXPECT_FALSE(is_served_as_before(scratch.write("elsewhere.herd", as_made), maker));
    EXPECT_FALSE(is_served_as_before(out, living_in(folder("recipient"))));
}

TEST(AddressFile, ReplacesAFileOnlyWithForce) {
    const Scratch scratch;
    const std::string out = scratch.path("a.herd");
    Process first({"skittish", "run", "hunt", "--duration", "20", "--brains", "inline", "--speed",
                   "1", "--out", out});
    std::ignore = first.address();
    first.signal(SIGINT);
    first.finish();
    for (std::vector<std::string> words :
         {std::vector<std::string>{"run", "hunt", "--duration", "1"}, {"resume", out}}) {
        words.insert(words.end(), {"--address-file", scratch.write("notes", "field data")});
        const Outcome refused = skittish(words);
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, HasSubstr("--force"));
        EXPECT_EQ(scratch.read("notes"), "field data");
        words.emplace_back("--force");
        EXPECT_EQ(skittish(words).status, 0);
        EXPECT_THAT(scratch.read("notes"), testing::StartsWith("127.0.0.1:"));
    }
}

/// Two users with no privileges, who have a copy of the programs that both can run.
class TwoUsers : public OwnKey {
  protected:
    static constexpr uid_t owner = 61'001;
    static constexpr uid_t other = 61'002;

    void SetUp() override {
        if (geteuid() != 0) GTEST_SKIP() << "this needs root, to act as two other users";
        namespace fs = std::filesystem;
        fs::permissions(scratch.path(), fs::perms::all | fs::perms::sticky_bit);
        for (const char* const program : {"skittish", "skittish-brain"})
            fs::copy(program_folder() / program, folder("bin"));
        fs::copy(program_folder() / "../share", scratch.path("share"), fs::copy_options::recursive);
        for (const uid_t user : {owner, other})
            ASSERT_EQ(chown(folder(std::to_string(user)).c_str(), user, user), 0);
    }
    [[nodiscard]] Strings as(uid_t user, const Strings& arguments) const {
        const std::string id = std::to_string(user);
        Strings words{"setpriv",     "--reuid", id,
                      "--regid",     id,        "--clear-groups",
                      "--pdeathsig", "KILL",    scratch.path("bin/skittish")};
        words.insert(words.end(), arguments.begin(), arguments.end());
        return words;
    }
    [[nodiscard]] Strings at_home(uid_t user) const {
        return living_in(scratch.path(std::to_string(user)));
    }

    const Strings run{"run", "hunt", "--brains", "pool:2", "--speed", "1"};
};

TEST_F(TwoUsers, AnotherUserCanNeitherWatchNorJoinAndTheOwnerNeedsNoStep) {
    const Process world(as(owner, run), at_home(owner));
    const std::string address = world.address();
    const std::string owners_key = scratch.path(std::to_string(owner) + "/.config/skittish/key");
    std::list<Process> tries;
    for (const Strings& words : {Strings{"status", address},
                                 {"plot", address, "--out", scratch.path("a.png")},
                                 {"brain", "--world", address, "--id", "37"}})
        tries.emplace_back(as(other, words), at_home(other));
    tries.emplace_back(as(other, {"status", address}), at_home(owner));
    for (Process& attempt : tries) {
        const Outcome outcome = attempt.finish(30);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("wrong key"));
    }
    EXPECT_THAT(Process(as(other, {"status", address, "--key-file", owners_key})).finish().err,
                HasSubstr("Permission denied"));

    const Process brain(as(owner, {"brain", "--world", address, "--id", "37"}), at_home(owner));
    EXPECT_THAT(brain.await("joined "), testing::EndsWith("with 1 animal"));
    EXPECT_THAT(Process(as(owner, {"status", address}), at_home(owner)).finish().out,
                HasSubstr("viewers: 0"));
}

TEST_F(TwoUsers, AKeyThatAnotherUserLeftInASharedFolderIsNotUsed) {
    const std::string known = "a key that the other user knows";
    for (const std::string& place :
         {std::string(".config/skittish"), "skittish-" + std::to_string(owner)}) {
        ASSERT_EQ(chown(folder(place).c_str(), other, other), 0);
        ASSERT_EQ(chown(scratch.write(place + "/key", known).c_str(), other, other), 0);
    }
    const Process world(as(owner, run), living_in(scratch.path()));
    const Outcome outcome =
        Process(as(other, {"status", world.address(), "--key-file", scratch.write("known", known)}))
            .finish();
    EXPECT_THAT(outcome.err, HasSubstr("wrong key"));
    EXPECT_THAT(world.err(), HasSubstr("not yours alone"));
}

}  // namespace
}  // namespace skittish::test
