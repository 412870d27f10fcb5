// skittish-brain: the daemon's socket, clock and command line.
#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

#include "brain/daemon/daemon.hpp"
#include "brain/files/format.hpp"
#include "common/limits.hpp"
#include "common/maths/simd.hpp"
#include "common/net/uplink.hpp"
#include "common/os/command_line.hpp"
#include "common/os/log.hpp"

namespace skittish::brain {
namespace {

struct Options {
    std::string world;
    std::string animals = "1";
    AnimalId id = no_animal;
    std::string config;
    double wait_s = 60;
    std::string key_file;
    std::string simd = "auto";
    bool quiet = false;
};

Request request_of(const Options& options) {
    Request request{.animals = options.animals == "all"
                                   ? net::all_animals
                                   : count_in("--animals", options.animals, 1, limits::animals),
                    .first_id = options.id,
                    .brain = {},
                    .process = static_cast<std::uint32_t>(getpid()),
                    .simd = simd::Target(options.simd)};
    if (!options.config.empty()) {
        Sources sources;
        Warnings warnings;
        const Source source = sources.open(key_of_argument(options.config, "brains"), {});
        request.brain = load(xml::parse(source), sources, warnings);
        log::warn(warnings);
    }
    return request;
}

/// Takes datagrams until there is a lull or the daemon needs attention. Among a thousand processes
/// every page that one touches is a cache miss, so a burst does without even the clock.
void take_burst(net::Uplink& uplink, Daemon& daemon, double now_s, double wait_s, int longest) {
    for (int count = 0; count < longest; ++count) {
        const auto received = uplink.receive(wait_s);
        if (!received) return;
        daemon.receive(*received, now_s);
        if (daemon.connection().phase() != net::Connection::Phase::joined) return;
    }
}

std::string describe(std::uint32_t animals) {
    if (animals == 0) return "no animal, so standing by";
    return fmt::format("{} animal{}", with_commas(animals), animals == 1 ? "" : "s");
}

/// A brain that wakes then waits its turn, and the world can go on sending to the others. With
/// 1,000 processes on two cores, that is a third faster.
void stop_preempting() {
    const sched_param none{};
    if (sched_getscheduler(0) == SCHED_OTHER) sched_setscheduler(0, SCHED_BATCH, &none);
}

int serve(const Options& options) {
    stop_preempting();
    net::Uplink uplink(options.world, options.key_file);
    // The room for a train would be much of the memory of a daemon with one animal.
    if (options.animals != "1") uplink.use_trains();
    double now_s = wall_time_s();
    Daemon daemon(
        request_of(options), net::unpredictable_number(),
        [&](ByteView datagram) { uplink.send(datagram); }, now_s);
    const net::Connection& connection = daemon.connection();
    std::optional<std::uint32_t> announced;
    double heard_s = now_s;

    catch_interrupts();
    while (connection.phase() != net::Connection::Phase::finished) {
        if (interrupted()) {
            daemon.leave();
            return exit_done;
        }
        // A world with nothing to ask answers a ping each second, so a shorter silence is none.
        if (now_s - heard_s > std::max(options.wait_s, connection.ever_welcomed() ? 2 : 0.2)) {
            throw std::runtime_error(
                connection.ever_welcomed()
                    ? fmt::format("the world at {} has gone: no word from it for {} s",
                                  options.world, options.wait_s)
                    : uplink.no_answer(options.wait_s));
        }
        const double began_s = now_s;
        const double wait_s = daemon.advance(began_s) - began_s;
        take_burst(uplink, daemon, began_s, announced ? std::max(wait_s, 0.3) : wait_s,
                   announced ? 16 : 1);
        now_s = wall_time_s();
        if (connection.last_heard_s() >= began_s) heard_s = now_s;
        if (daemon.animals() && daemon.animals() != std::exchange(announced, daemon.animals())) {
            log::info(
                fmt::format("joined {} with {}", options.world, describe(announced.value_or(0))));
        }
    }
    log::info("the run is complete");
    return exit_done;
}

int run(int argc, char** argv) {
    Options options;
    CLI::App app("Runs animals' brains for a world.", "skittish brain");
    app.footer("Example: skittish brain --world 127.0.0.1:7400 --animals all");
    app.add_option("--world", options.world, "Where the world listens")
        ->type_name("HOST:PORT")
        ->required();
    app.add_option("--animals", options.animals, "How many animals to take (1)")
        ->type_name("N|all");
    add_count(app, "--id", options.id, 0, limits::animals - 1,
              "Take this animal, and with --animals those after it");
    app.add_option("--config", options.config, "Upload this brain, instead of using the scenario's")
        ->type_name("FILE.xml");
    add_number(app, "--wait", options.wait_s, 0, 1e9,
               "Seconds to wait for a world that is not there yet, or has gone (60)")
        ->type_name("S");
    add_key_file(app, options.key_file);
    app.add_option("--simd", options.simd, "Vector instructions: auto, scalar, avx2, ...")
        ->type_name("NAME");
    app.add_flag("--quiet", options.quiet, "Print only warnings and errors");
    if (const auto status = parse_command_line(app, argc, argv)) return *status;

    if (options.quiet) log::be_quiet();

    return serve(options);
}

}  // namespace
}  // namespace skittish::brain

int main(int argc, char** argv) {
    return skittish::guarded_main([&] { return skittish::brain::run(argc, argv); });
}
