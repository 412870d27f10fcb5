// skittish-brain: the daemon's socket, clock and command line.
#include <fmt/core.h>

#include "brain/daemon.hpp"
#include "brain/format.hpp"
#include "common/command_line.hpp"
#include "common/limits.hpp"
#include "common/log.hpp"
#include "common/maths/simd.hpp"
#include "common/net/channel.hpp"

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
                    .brain = {}};
    if (!options.config.empty()) {
        Sources sources;
        Warnings warnings;
        const Source source = sources.open(key_of_argument(options.config, "brains"), {});
        request.brain = load(xml::parse(source), sources, warnings);
        log::warn(warnings);
    }
    return request;
}

int serve(const Options& options) {
    const net::Endpoint world = net::resolve(options.world);
    net::Channel channel = net::Channel::towards(world, options.key_file);
    Daemon daemon(
        request_of(options), net::unpredictable_number(),
        [&](ByteView datagram) { channel.send(world, datagram); }, wall_time_s());
    const net::Connection& connection = daemon.connection();
    std::optional<std::uint32_t> announced;

    catch_interrupts();
    for (double now_s = wall_time_s(); connection.phase() != net::Connection::Phase::finished;) {
        if (interrupted()) {
            daemon.leave();
            return exit_done;
        }
        // A world with nothing to ask answers a ping each second, so a shorter silence is none.
        const double give_up_s = connection.last_heard_s() +
                                 std::max(options.wait_s, connection.ever_welcomed() ? 1.5 : 0.2);
        const bool came = channel.wait(std::min(daemon.advance(now_s), give_up_s) - now_s);
        now_s = wall_time_s();
        if (const auto received = came ? channel.receive() : std::nullopt)
            daemon.receive(received->bytes, now_s);
        if (now_s >= give_up_s && connection.last_heard_s() < now_s) {
            throw std::runtime_error(
                connection.ever_welcomed()
                    ? fmt::format("the world at {} has gone: no word from it for {} s",
                                  options.world, options.wait_s)
                    : fmt::format("no world answered at {} within {} s{}", options.world,
                                  options.wait_s, channel.key_advice()));
        }
        if (daemon.animals() && daemon.animals() != std::exchange(announced, daemon.animals())) {
            log::info(
                announced == 0
                    ? fmt::format("joined {}; no animal is free, so standing by", options.world)
                    : fmt::format("joined {} with {} animal{}", options.world,
                                  with_commas(announced.value_or(0)), announced == 1 ? "" : "s"));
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
    simd::use(options.simd);
    return serve(options);
}

}  // namespace
}  // namespace skittish::brain

int main(int argc, char** argv) {
    return skittish::guarded_main([&] { return skittish::brain::run(argc, argv); });
}
