// A world, a daemon, an outside brain and a viewer talk for a few ticks, and the input damages some
// of their datagrams on the way, in either direction. There is no key, so all of them are read.
#include "common/os/log.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/network.hpp"
#include "world/inputs/interventions.hpp"

namespace skittish::fuzz {
namespace {

// NOLINTBEGIN(misc-const-correctness): clang-tidy 19 sees no change to any variable here
void run_datagrams(std::string_view input) {
    static const auto scenario = small_scenario();
    log::be_quiet();
    const Patches patches(input);
    test::Network network(scenario, {});
    std::size_t sent = 0;
    network.eavesdrop = [&](test::Network::Packet& packet) { patches.apply(sent++, packet.bytes); };

    network.add_outsider(test::Outsider::pursuer());
    network.add_daemon({.animals = 1});
    network.add_daemon({.animals = 1, .brain = scenario->settings.brains().front()});
    Watcher& watcher = *network.client(network.add_watcher()).watcher;
    watcher.want_detail();
    for (const Input& command :
         {intervention::place("wolf", {1, 2}), intervention::drag(3, {2, 2}),
          intervention::set("fear.gain", "3"), intervention::deed(3, "call")})
        watcher.command(command);
    try {
        network.wait(0.01);
        for (int tick = 0; tick < 5 && network.tick(0.05); ++tick) {
            std::ignore = watcher.take_recipe();
            std::ignore = watcher.take_snapshot();
            std::ignore = watcher.take_detail();
        }
    } catch (const std::runtime_error&) {
        // A client may give up on a world that talks nonsense, but never a world on a client.
        if (network.in_server) throw;
    }
}
// NOLINTEND(misc-const-correctness)

}  // namespace

Target datagram_target() {
    return {"datagram", run_datagrams, [] { return Patches::seeds(120); }};
}

}  // namespace skittish::fuzz
