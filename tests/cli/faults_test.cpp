#include <gmock/gmock.h>

#include <csignal>
#include <map>
#include <nlohmann/json.hpp>
#include <thread>

#include "common/maths/random.hpp"
#include "common/net/uplink.hpp"
#include "common/os/process.hpp"
#include "common/recording/recording.hpp"
#include "server/replay.hpp"
#include "tests/support/outside_client.hpp"
#include "tests/support/process.hpp"

namespace skittish::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;
using Arguments = std::vector<std::string>;

Json result_of(const Outcome& outcome) {
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return Json::parse(outcome.out);
}

Arguments hunt_for(const std::string& seconds, const std::string& command, const Arguments& more) {
    Arguments words{"skittish", command, "hunt", "--duration", seconds, "--json"};
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

Json unbroken_hash(const std::string& seconds, Arguments more = {}) {
    more.insert(more.end(), {"--brains", "inline"});
    return result_of(Process(hunt_for(seconds, "run", more)).finish())["hash"];
}

Json status_of(const std::string& address) {
    return result_of(skittish({"status", address, "--json"}));
}

void await_tick(const std::string& recording, Tick tick) {
    ASSERT_TRUE(eventually([&] { return Recording(recording).last_tick() >= tick; }));
}

std::vector<std::string> frame_rows(const std::string& recording) {
    std::vector<std::string> rows;
    const Database database(recording);
    for (Statement row = database.query("SELECT tick, key, data FROM frames"); row.next();)
        rows.push_back(row.text(0) + ' ' + row.text(1) + ' ' + row.text(2));
    return rows;
}

/// Serves `design` over a real socket until the run ends or `stop` says so.
void serve_outside(const std::string& address, const OutsideClient::Design& design,
                   const std::function<bool(OutsideClient&)>& stop) {
    net::Uplink uplink(address, "");
    OutsideClient outside_client(
        design, net::unpredictable_number(), [&](ByteView datagram) { uplink.send(datagram); },
        wall_time_s());
    const double deadline_s = wall_time_s() + 100;
    while (outside_client.connection.phase() != net::Connection::Phase::finished &&
           !stop(outside_client)) {
        ASSERT_LT(wall_time_s(), deadline_s);
        outside_client.advance(wall_time_s());
        if (const auto datagram = uplink.receive(0.02))
            outside_client.receive(*datagram, wall_time_s());
    }
}

/// Stands between a world and one client, on loopback, and loses and delays datagrams.
void relay(const std::stop_token& stop, net::Socket& socket, const net::Endpoint& world) {
    net::Endpoint client;
    std::multimap<double, std::pair<net::Endpoint, Bytes>> held;
    std::array<std::byte, net::datagram_bytes> buffer{};
    for (std::uint32_t count = 0; !stop.stop_requested();) {
        socket.wait(held.empty() ? 0.05 : held.begin()->first - wall_time_s());
        net::Endpoint from;
        while (const auto size = socket.receive(buffer, from)) {
            if (from != world) client = from;
            const auto chance = draw(1, Purpose::review, ++count, 0);
            if (chance[0] < 0.15F) continue;
            held.emplace(wall_time_s() + 0.004 * chance[1],
                         std::pair(from == world ? client : world,
                                   Bytes(buffer.begin(), buffer.begin() + *size)));
        }
        for (; !held.empty() && held.begin()->first <= wall_time_s(); held.erase(held.begin()))
            socket.send(held.begin()->second.first, held.begin()->second.second);
    }
}

TEST(Faults, ABrainKilledInMidHuntAndThenTheWorldKilledTwiceGiveTheUnbrokenRun) {
    const Scratch scratch;
    const std::string out = scratch.path("a.herd");
    Process first(hunt_for("90", "run", {"--brains", "pool:3", "--speed", "10", "--out", out}));
    const std::string address = first.address();
    await_tick(out, 300);
    kill(status_of(address)["daemons"][0]["pid"], SIGKILL);
    EXPECT_THAT(first.await("a brain process "), "was killed by signal 9; starting another");
    for (const Arguments& rival :
         {Arguments{"resume", out}, {"run", "meadow", "--out", out, "--force"}}) {
        const Outcome refused = skittish(rival);
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, HasSubstr("still writing"));
    }
    first.signal(SIGKILL);
    first.finish();

    Process second({"skittish", "resume", out, "--speed", "30"});
    EXPECT_EQ(second.address(), address);
    await_tick(out, 1'850);
    second.signal(SIGKILL);
    second.finish();
    const Json result = result_of(skittish({"resume", out, "--json"}));
    EXPECT_GE(result["resumed_from"], 1'850);
    EXPECT_EQ(result["ticks"], 2'700);
    EXPECT_EQ(result["hash"], unbroken_hash("90", {"--out", scratch.path("b.herd")}));
    EXPECT_EQ(frame_rows(out), frame_rows(scratch.path("b.herd")));

    const std::string whole = read_file(out);
    const Json again = result_of(skittish({"resume", out, "--json"}));
    EXPECT_EQ(again["hash"], result["hash"]);
    EXPECT_EQ(again["resumed_from"], 2'700);
    EXPECT_EQ(read_file(out), whole);
}

TEST(Faults, WaitingDaemonsRejoinAResumedWorldWithItsKey) {
    const Scratch scratch;
    const std::string out = scratch.path("a.herd");
    const std::string key = scratch.write("key", net::unpredictable_text());
    Process world(hunt_for("30", "world", {"--speed", "5", "--out", out, "--key-file", key}));
    const Arguments brain{"skittish",  "brain", "--world",    world.address(),
                          "--animals", "19",    "--key-file", key};
    Process survivor(brain);
    const Process casualty(brain);
    await_tick(out, 30);
    world.signal(SIGKILL);
    casualty.signal(SIGKILL);
    const Outcome first_life = world.finish();
    const Outcome second_life = skittish({"resume", out, "--json"});
    EXPECT_EQ(result_of(second_life)["hash"], unbroken_hash("30"));
    EXPECT_EQ(survivor.finish().status, 0);
    EXPECT_THAT(read_file(out) + first_life.err + second_life.err,
                testing::Not(HasSubstr(read_file(key).substr(0, 32))));
}

TEST(Faults, ABrainThatNeverReturnsEndsTheRunWithItsAnimalAndAddress) {
    Process world(hunt_for("600", "world", {"--speed", "1", "--wait", "5"}));
    const Process brain({"skittish", "brain", "--world", world.address(), "--animals", "all"});
    std::ignore = brain.await("joined ");
    const std::string address = status_of(world.address())["daemons"][0]["address"];
    brain.signal(SIGSTOP);
    const Outcome outcome = world.finish();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err,
                HasSubstr("animal 0 has had no word for 5 s from its brain at " + address));
}

TEST(Faults, ABrainProcessThatCannotStartIsNotReplacedForEver) {
    const Scratch scratch;
    std::filesystem::create_directory(scratch.path("bin"));
    const std::string broken = scratch.write("bin/skittish-brain", "#!/bin/sh\nexit 3\n");
    std::filesystem::permissions(broken, std::filesystem::perms::owner_all);
    std::filesystem::copy(program_folder() / "skittish", scratch.path("bin/skittish"));
    std::filesystem::create_directory_symlink(program_folder() / "../share", scratch.path("share"));
    const Outcome outcome =
        Process({scratch.path("bin/skittish"), "run", "hunt", "--brains", "pool:1"}).finish();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("ended with status 3; it has died at its start 10 times"));
}

TEST(Faults, AFailedWriteStopsTheRunAndLeavesARecordingThatResumes) {
    const Scratch scratch;
    const std::string out = scratch.path("a.herd");
    const auto run_within = [&](const std::string& bytes) {
        Arguments words =
            hunt_for("60", "run", {"--brains", "inline", "--speed", "30", "--out", out});
        words.front() = program_folder() / "skittish";
        words.insert(words.begin(), {"prlimit", "--fsize=" + bytes});
        const Outcome outcome = Process(words).finish();
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr(out + ": cannot write the recording"));
    };
    run_within("5000");
    EXPECT_FALSE(std::filesystem::exists(out));
    run_within("150000");
    EXPECT_EQ(skittish({"export", out, scratch.path("a.csv")}).status, 0);
    EXPECT_EQ(result_of(skittish({"resume", out, "--json"}))["hash"], unbroken_hash("60"));
}

TEST(Faults, ARecordingOfAnotherModelResumesWithAWarning) {
    const Scratch scratch;
    const std::string out =
        scratch.write("a.herd", read_file(source_folder() / "tests/data/version-1.herd"));
    Database(out).run_script(
        "DELETE FROM frames WHERE tick > 60; DELETE FROM checkpoints WHERE tick > 60;"
        "DELETE FROM inputs WHERE tick > 60; UPDATE run SET closed = 0");
    const Outcome outcome = skittish({"resume", out, "--json"});
    EXPECT_THAT(outcome.err, HasSubstr("may differ"));
    EXPECT_EQ(result_of(outcome)["ticks"], 120);
    EXPECT_EQ(Recording(out).last_tick(), 120U);
}

TEST(Faults, LossAndJitterBetweenRealProcessesChangeNothing) {
    Process world(hunt_for("10", "world", {}));
    net::Socket socket(net::resolve("127.0.0.1:0"));
    const std::string proxy = net::to_string(socket.local());
    const std::jthread relaying(relay, std::ref(socket), net::resolve(world.address()));
    const Process brain({"skittish", "brain", "--world", proxy, "--animals", "all"});
    const Json result = result_of(world.finish());
    EXPECT_EQ(result["hash"], unbroken_hash("10"));
    EXPECT_GT(result["resends"], 50);
}

TEST(Status, ShowsEachDaemonAndWhatWasDropped) {
    const Process world(hunt_for("600", "world", {"--speed", "1", "--listen", "localhost:0"}));
    const std::string address = "localhost" + world.address().substr(world.address().rfind(':'));
    const Process some({"skittish", "brain", "--world", address, "--id", "30", "--animals", "8"});
    std::ignore = some.await("joined ");
    Json status = status_of(address);
    EXPECT_EQ(status["state"], "waiting");
    EXPECT_EQ(status["unassigned"], 30);

    const Process rest({"skittish", "brain", "--world", address, "--animals", "all"});
    net::Uplink(world.address(), "").send(Bytes(50));
    ASSERT_TRUE(eventually([&] { return (status = status_of(address))["tick"] > 5; }));
    EXPECT_EQ(status["state"], "running");
    EXPECT_GT(status["ticks_per_s"], 0);
    EXPECT_EQ(status["dropped"]["malformed"], 1);
    EXPECT_EQ(status["daemons"][0]["ids"], "30-37");
    EXPECT_EQ(status["daemons"][1]["animals"], 30);
    EXPECT_EQ(status["daemons"][1]["pid"], rest.pid());
    EXPECT_GT(status["daemons"][1]["round_trip_s"], 0);
    EXPECT_THAT(skittish({"status", address}).out, testing::ContainsRegex(" ms .* 8  30-37"));
}

TEST(Keys, EachClientIsToldOnItsOwnSideThatItsKeyIsWrong) {
    const Scratch scratch;
    const std::string wrong = scratch.write("wrong", "sixteen or more other bytes");
    const Process keyed(
        hunt_for("1", "world", {"--key-file", scratch.write("key", "the key of this world")}));
    Process brain({"skittish", "brain", "--world", keyed.address(), "--key-file", wrong});
    Process status({"skittish", "status", keyed.address()}, {"XDG_CONFIG_HOME=" + scratch.path()});
    Process plot(
        {"skittish", "plot", keyed.address(), "--key-file", wrong, "--out", scratch.path("a.png")});
    for (Process* client : {&brain, &status, &plot}) {
        const Outcome outcome = client->finish(30);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("wrong key"));
    }
    const std::string log = keyed.err();
    EXPECT_EQ(log.find("dropped a datagram"), log.rfind("dropped a datagram"));
    EXPECT_GT(result_of(skittish({"status", keyed.address(), "--json", "--key-file",
                                  scratch.path("key")}))["dropped"]["wrong_key"],
              10);
}

TEST(OutsideBrain, RunsTheWolfInEveryPlacementAndAcrossAFailure) {
    const Scratch scratch;
    const std::string out = scratch.path("a.herd");
    const auto never = [](OutsideClient& /*outside_client*/) { return false; };
    Process whole(hunt_for(
        "20", "run",
        {"--outside", "wolf", "--brains", "inline", "--address-file", scratch.path("at")}));
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(scratch.path("at")); }));
    EXPECT_EQ(read_file(scratch.path("at")), whole.address() + '\n');
    serve_outside(whole.address(), OutsideClient::pursuer(), never);
    const Json expected = result_of(whole.finish());
    EXPECT_GT(expected["deaths"], 0);

    Process failing(hunt_for("20", "run", {"--outside", "37", "--brains", "pool:2", "--out", out}));
    serve_outside(failing.address(), OutsideClient::pursuer(), [](OutsideClient& outside_client) {
        if (outside_client.tick == 200) outside_client.fail(37, "KeyError: 'lamb'");
        return outside_client.tick == 200;
    });
    const Outcome failure = failing.finish();
    EXPECT_EQ(failure.status, 1);
    EXPECT_THAT(failure.err,
                testing::ContainsRegex("at tick 200, .* on animal 37: KeyError: 'lamb'"));

    Process stopped({"skittish", "resume", out, "--json"});
    serve_outside(stopped.address(), OutsideClient::pursuer(),
                  [](OutsideClient& outside_client) { return outside_client.tick == 400; });
    stopped.signal(SIGINT);
    EXPECT_EQ(Json::parse(stopped.finish().out)["complete"], false);

    Process last({"skittish", "resume", out, "--json"});
    serve_outside(last.address(), OutsideClient::pursuer(), never);
    EXPECT_EQ(result_of(last.finish())["hash"], expected["hash"]);
    const Recording recording(out);
    EXPECT_EQ(Replay(recording, Replay::Start::beginning).at(600).hash(),
              expected["hash"].get<std::string>());
}

TEST(OutsideBrain, IsWaitedForBeyondTheLimitIfItAsks) {
    Process world(hunt_for("1", "run", {"--outside", "wolf", "--brains", "pool:1", "--wait", "5"}));
    OutsideClient::Design design = OutsideClient::pursuer();
    design.unhurried = true;
    bool paused = false;
    serve_outside(world.address(), design, [&](OutsideClient& outside_client) {
        if (outside_client.tick == 10 && !std::exchange(paused, true)) {
            EXPECT_THAT(world.await("animal 37 is waiting"), HasSubstr("without limit"));
            EXPECT_FALSE(eventually([&] { return !world.running(); }, 1));
        }
        return false;
    });
    EXPECT_EQ(result_of(world.finish())["ticks"], 30);
}

}  // namespace
}  // namespace skittish::test
