#include <gmock/gmock.h>

#include <csignal>
#include <regex>
#include <sstream>

#include "common/os/process.hpp"
#include "common/recording/recording.hpp"
#include "common/text.hpp"
#include "tests/support/sweeps.hpp"

namespace skittish::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::string hash_printed_by(const Outcome& outcome) {
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    const std::size_t at = outcome.out.find("hash ");
    return at == std::string::npos ? "none in " + outcome.out : outcome.out.substr(at + 5, 32);
}

std::string arguments_of(pid_t pid) {
    return read_file("/proc/" + std::to_string(pid) + "/cmdline");
}

/// Real mpirun over network namespaces, whose hosts cannot see the scratch folder.
class ManyHosts : public testing::Test {
  protected:
    void SetUp() override {
        const Outcome probe =
            Process({script("test-cluster"), "--hosts", "1", "mpirun", "--version"}).finish();
        if (probe.status != 0)
            GTEST_SKIP() << "this needs mpirun, and the right to make namespaces: " << probe.err;
        scratch.write("key", secret);
        scratch.write("goat.xml", R"(<species name="goat"><motion walk="0.9"/></species>)");
        scratch.write("field.xml", R"(<scenario duration="4"><herd species="goat.xml" count="30"/>
                                        <animal species="wolf" x="12"/></scenario>)");
    }

    static std::string script(const std::string& name) {
        return source_folder() / "scripts" / name;
    }
    [[nodiscard]] Words cluster(const Words& options = {}) const {
        return Words{script("test-cluster"), "--apart", scratch.path()} + options;
    }
    [[nodiscard]] Words launch(const Words& options) const {
        return Words{program, "launch", scratch.path("field.xml"), "--key-file",
                     scratch.path("key")} +
               options;
    }
    [[nodiscard]] std::string hash_on_one_host(const Words& options = {}) const {
        return hash_printed_by(
            skittish(Words{"run", scratch.path("field.xml"), "--brains", "inline"} + options));
    }
    /// Runs a command on the front node of the cluster that `launcher` is in.
    static Outcome beside(const Process& launcher, const Words& words) {
        return Process(Words{"nsenter", "--target", std::to_string(launcher.pid()), "--net",
                             "--mount"} +
                       words)
            .finish();
    }
    /// The launcher's descendants, and all on the hosts, where Open MPI's daemons leave its family.
    static std::vector<pid_t> processes_of(const Process& launcher) {
        std::vector<pid_t> all = descendants_of(launcher.pid());
        std::istringstream pids(
            beside(launcher, {"sh", "-c", "for n in 1 2 3 4; do ip netns pids host$n; done"}).out);
        for (pid_t pid = 0; pids >> pid;) intern(all, pid);
        return all;
    }
    [[nodiscard]] bool gets_going(const Process& launcher) const {
        const Words status{program, "status", launcher.address(), "--key-file", scratch.path("key"),
                           "--json"};
        return eventually([&] {
            return std::regex_search(beside(launcher, status).out, std::regex(R"("tick":[1-9])"));
        });
    }

    const std::string program = program_folder() / "skittish";
    const std::string secret = "a secret that must stay one";
    const Words four{"--hosts", "host1,host2,host3,host4"};
    Scratch scratch;
};

TEST_F(ManyHosts, FourGiveTheHashOfOneAndTheRecordingComesHome) {
    const std::string out = scratch.path("a.herd");
    const Outcome outcome =
        Process(cluster() +
                Words{"sh", "-c", R"("$@" && ! find "$CLUSTER"/host? "$TMPDIR" -type f | grep .)",
                      "-"} +
                launch(four + Words{"--out", out, "--seed", "5"}))
            .finish();
    EXPECT_EQ(hash_printed_by(outcome), hash_on_one_host({"--seed", "5"}));
    EXPECT_THAT(outcome.out, HasSubstr("recorded to " + out));
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("[host1] recording to"), HasSubstr("[host4] "),
                                   Not(HasSubstr(secret))));
    EXPECT_TRUE(Recording(out).closed());
    EXPECT_EQ(Recording(out).last_tick(), 120U);
    EXPECT_THAT(scratch.read("a.herd"), Not(HasSubstr(secret)));
}

TEST_F(ManyHosts, AFileIsNotReplacedWithoutForceNorByARunThatNeverBegan) {
    const Words to_file{"--hosts", "host1", "--out", scratch.path("a.herd")};
    Process launcher(cluster() + launch(to_file + Words{"--duration", "600", "--speed", "1"}));
    ASSERT_TRUE(gets_going(launcher));
    scratch.write("a.herd", "made meanwhile");
    launcher.signal(SIGINT);
    EXPECT_THAT(launcher.finish().err, HasSubstr("This run's recording is on host1, in /"));
    EXPECT_EQ(scratch.read("a.herd"), "made meanwhile");

    const Outcome brainless =
        Process(cluster() +
                launch(to_file + Words{"--force", "--brains", "external", "--wait", "0.1"}))
            .finish();
    EXPECT_THAT(brainless.err, HasSubstr("left as it was"));
    EXPECT_EQ(scratch.read("a.herd"), "made meanwhile");
}

TEST_F(ManyHosts, AKilledWorldsRecordingIsPrivateOnItsHostAndComesHomeWhole) {
    const std::string out = scratch.path("a.herd");
    Process launcher(cluster() + launch({"--hosts", "host1,host2", "--out", out, "--duration", "30",
                                         "--speed", "1"}));
    const std::string lodging = launcher.await("recording to ");
    const std::string file = lodging.substr(0, lodging.find(" until the end"));
    EXPECT_EQ(beside(launcher, {"stat", "--format=%a", file}).out, "600\n");
    ASSERT_TRUE(eventually([&] {
        return beside(launcher, {program, "export", file, "-"}).out.find("\n0.5,") !=
               std::string::npos;
    }));
    // The world is the only child of its host's supervisor.
    std::istringstream pids(beside(launcher, {"ip", "netns", "pids", "host1"}).out);
    for (pid_t pid = 0; pids >> pid;) {
        if (arguments_of(pid).starts_with(program) && descendants_of(pid).size() == 1)
            kill(descendants_of(pid).front(), SIGKILL);
    }
    EXPECT_THAT(launcher.finish().err, HasSubstr("the world was killed by signal 9"));
    EXPECT_GE(Recording(out).last_tick(), 15U);
    EXPECT_EQ(hash_printed_by(skittish({"resume", out, "--brains", "inline"})),
              hash_on_one_host({"--duration", "30"}));
}

TEST_F(ManyHosts, LossDuplicationAndReorderingChangeNothing) {
    const Outcome outcome =
        Process(cluster({"--rough"}) +
                Words{"sh", "-c", R"("$@" && ip netns exec host1 nft list ruleset)", "-"} +
                launch(four))
            .finish();
    EXPECT_EQ(hash_printed_by(outcome), hash_on_one_host());
    // Those that arrived, and of those the lost; then the duplicated, and the held back.
    std::vector<double> packets;
    const std::regex counter("counter packets ([0-9]+)");
    for (std::sregex_iterator match(outcome.out.begin(), outcome.out.end(), counter), end;
         match != end; ++match)
        packets.push_back(std::stod((*match)[1]));
    ASSERT_EQ(packets.size(), 4U);
    EXPECT_NEAR(packets[1] / packets[0], 0.25, 0.06);
    EXPECT_GT(packets[2], 100);
    EXPECT_GT(packets[3], 100);
}

TEST_F(ManyHosts, TakesAHostfileOfNamesAndIpv6Addresses) {
    const std::string file =
        scratch.write("hosts.txt",
                      "\xEF\xBB\xBF# the lab\r\n[fd77:1::101]:1\r\n\r\n  host2\tslots = 3 "
                      "max_slots=8 # big\r\nfd77:1::103\r\nfd77:1::103");
    const Outcome outcome = Process(cluster({"--ipv6"}) + launch({"--hostfile", file})).finish();
    EXPECT_EQ(hash_printed_by(outcome), hash_on_one_host());
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("[host2] 3 daemons for the world at [fd77:1::101]:"),
                                   HasSubstr("[fd77:1::103] 2 daemons")));
}

TEST_F(ManyHosts, ADeadDaemonIsStartedAgainAndALostHostIsDoneWithout) {
    Process launcher(cluster() + launch(four + Words{"--brains", "pool:3", "--speed", "1"}));
    ASSERT_TRUE(gets_going(launcher));
    std::vector<pid_t> daemons = processes_of(launcher);
    for (const pid_t pid : daemons)
        EXPECT_THAT(arguments_of(pid) + read_file("/proc/" + std::to_string(pid) + "/environ"),
                    Not(HasSubstr(secret)));
    std::erase_if(daemons, [](pid_t pid) {
        return arguments_of(pid).find("skittish-brain") == std::string::npos;
    });
    ASSERT_EQ(daemons.size(), 3U);
    kill(daemons.front(), SIGKILL);
    std::ignore = launcher.await("killed by signal 9; starting another");

    // Open MPI's own daemon goes too, as it would if the host crashed. Some die before their turn.
    beside(launcher, {"sh", "-c", "ip netns pids host3 | xargs kill -9"});
    const Outcome outcome = launcher.finish();
    EXPECT_EQ(hash_printed_by(outcome), hash_on_one_host());
    EXPECT_THAT(outcome.err, HasSubstr("lost host3"));
}

TEST_F(ManyHosts, TheHostsKeyOpensThisRunAndNoOther) {
    const Words slowly{"--hosts", "host1,host2:1", "--duration", "600", "--speed", "1"};
    const Process launcher(cluster() + launch(slowly));
    ASSERT_TRUE(gets_going(launcher));
    for (const pid_t pid : processes_of(launcher)) {
        std::smatch option;
        const std::string arguments = arguments_of(pid);
        if (std::regex_search(arguments, option, std::regex("/proc/self(/fd/[0-9]+).--quiet")))
            scratch.write("sent", read_file("/proc/" + std::to_string(pid) + option[1].str()));
    }
    EXPECT_THAT(scratch.read("sent"), AllOf(testing::SizeIs(64), Not(HasSubstr(secret))));
    const auto status_of = [&](const Process& world) {
        return Words{program, "status", world.address(), "--key-file", scratch.path("sent")};
    };
    EXPECT_EQ(beside(launcher, status_of(launcher)).status, 0);

    const Process next_launch(cluster() + launch(slowly));
    EXPECT_THAT(beside(next_launch, status_of(next_launch)).err, HasSubstr("wrong key"));
    const Process world({program, "world", "hunt", "--key-file", scratch.path("key")});
    EXPECT_THAT(Process(status_of(world)).finish().err, HasSubstr("wrong key"));
}

TEST_F(ManyHosts, NothingOutlivesAnInterruptedOrKilledLauncher) {
    for (const int signal : {SIGINT, SIGKILL}) {
        Process launcher(cluster() +
                         launch(four + Words{"--duration", "30", "--speed", "1", "--out",
                                             scratch.path("a.herd"), "--force"}));
        ASSERT_TRUE(gets_going(launcher));
        const std::vector<pid_t> everyone = processes_of(launcher);
        // For each host an mpirun, its daemon, a supervisor and a job; and the brains.
        EXPECT_GE(everyone.size(), 4 * 4 + 3U);
        launcher.signal(signal);
        EXPECT_EQ(launcher.finish().status, signal == SIGINT ? 1 : 128 + SIGKILL);
        EXPECT_TRUE(eventually([&] { return std::ranges::all_of(everyone, has_ended); }, 15));
    }
    EXPECT_EQ(hash_printed_by(skittish({"resume", scratch.path("a.herd")})),
              hash_on_one_host({"--duration", "30"}));
}

TEST_F(ManyHosts, AHostThatCannotStartIsNamed) {
    const Outcome outcome = Process(cluster() + launch({"--hosts", "host1,host9"})).finish();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("no such host: host9"),
                                   HasSubstr("Skittish had started on host9.")));
}

TEST_F(ManyHosts, ASweepGivesTheSameRowsEvenIfAHostIsLost) {
    const std::string file = scratch.write("e.xml", R"(<experiment scenario="field.xml" seeds="30">
        <set path="scenario.duration" value="60"/><vary path="herd.count" values="-1 10 30"/>
        <report><paths/></report></experiment>)");
    // No herd has -1 animals, so a third of the runs fail on every host.
    ASSERT_EQ(skittish({"sweep", file, "--out", scratch.path("here")}).status, 1);
    Process launcher(cluster() + Words{program, "sweep", file, "--out", scratch.path("there")} +
                     four);
    ASSERT_TRUE(eventually([&] { return runs_kept_in(scratch.path("there")) > 5; }));
    beside(launcher, {"sh", "-c", "ip netns pids host2 | xargs kill -9"});
    const Outcome outcome = launcher.finish();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("lost host2"));
    EXPECT_EQ(rows_of_csv(scratch.read("there/results.csv")).size(), 90U);
    EXPECT_EQ(scratch.read("there/results.csv"), scratch.read("here/results.csv"));
    EXPECT_TRUE(scratch.read("there/report.html") == scratch.read("here/report.html"));
}

TEST_F(ManyHosts, ASobolSweepGivesTheSameReport) {
    const std::string file = scratch.write("e.xml", R"(
        <experiment scenario="field.xml" design="sobol" samples="8" seeds="6">
          <vary path="herd.count" low="5" high="30"/><vary path="herd.radius" low="5" high="20"/>
        </experiment>)");
    ASSERT_EQ(skittish({"sweep", file, "--out", scratch.path("here")}).status, 0);
    const Outcome outcome =
        Process(cluster() + Words{program, "sweep", file, "--out", scratch.path("there")} + four)
            .finish();
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(scratch.read("there/report.html"), HasSubstr("as herd.radius goes from 5 to 20"));
    for (const std::string name : {"report.html", "results.csv", "sensitivity.csv", "trends.csv"})
        EXPECT_TRUE(scratch.read("there/" + name) == scratch.read("here/" + name)) << name;
}

TEST_F(ManyHosts, RunsAsASlurmJob) {
    const Outcome probe = Process({script("test-slurm"), "true"}).finish();
    if (probe.status != 0) GTEST_SKIP() << "this needs slurm-wlm and munge: " << probe.err;
    Outcome outcome = Process({script("test-slurm"), "sbatch", "--wait", "--output",
                               scratch.path("log"), script("skittish.sbatch"), "launch",
                               scratch.path("field.xml"), "--out", scratch.path("a.herd")},
                              {"SKITTISH=" + program})
                          .finish();
    outcome.out = scratch.read("log");
    EXPECT_EQ(hash_printed_by(outcome), hash_on_one_host());
    // The node shares our folder, so it records in place.
    EXPECT_THAT(outcome.out, Not(HasSubstr("until the end")));
    EXPECT_TRUE(Recording(scratch.path("a.herd")).closed());
}

TEST(Launch, SaysWhatIsWrongBeforeItStartsAnything) {
    const Scratch scratch;
    const std::vector<std::pair<Words, std::string>> cases{
        {{}, "expected --hosts"},
        {{"--hosts", "localhost;ls"}, "expected a host's name or address"},
        {{"--hosts=-oProxyCommand"}, "expected a host's name or address"},
        {{"--hosts", "localhost:0"}, "slots from 1"},
        {{"--hosts", "localhost", "--slurm"}, "excludes"},
        {{"--slurm"}, "inside sbatch or salloc"},
        {{"--hostfile", scratch.write("a", "#\nlocalhost slot=2\n")}, "a:2: slot: expected"},
        {{"--hostfile", scratch.write("b", "# nobody\n")}, "from 1 to 512 hosts"},
        {{"--hosts", "localhost", "--out", scratch.write("c", "mine")}, "--force"},
        {{"--hosts", "localhost", "--address-file", scratch.path("c")}, "--force"},
        {{"--hosts", "localhost", "--key-file", scratch.path("kye")}, "no such key file"},
        {{"--hosts", "localhost", "--out", scratch.path("no/c")}, "cannot create the recording"},
        {{"--hosts", "localhost", "--brains", "pool:0"}, "pool:N"},
        {{"--hosts", "host1,host2", "--listen", "127.0.0.1:7400"},
         "that the other hosts can reach"},
    };
    const Words bare{"PATH=/nonexistent", "SLURM_JOB_NUM_NODES",
                     "XDG_CONFIG_HOME=" + scratch.path()};
    for (const auto& [options, cause] : cases) {
        const Outcome outcome = skittish(Words{"launch", "meadow"} + options, bare);
        EXPECT_EQ(outcome.status, 2) << cause;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
    EXPECT_THAT(skittish({"launch", "meadow", "--hosts", "localhost"}, bare).err,
                HasSubstr("apt install openmpi-bin"));
}

}  // namespace
}  // namespace skittish::test
