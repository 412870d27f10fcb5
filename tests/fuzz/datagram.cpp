// A few short conversations between a world and a client are recorded once. An input chooses one
// conversation and one end of it, and damages some of the datagrams that this end received. A new
// server or client then hears them. Tags are not checked here, so every datagram is read.
//
// Only the end that hears the damage runs, and it stops soon afterwards, which keeps a run short.
#include "common/os/log.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/network.hpp"
#include "world/inputs/records.hpp"

namespace skittish::fuzz {
namespace {

using test::Network;

/// Two animals, in files so short that they load quickly. One brain has a state of every kind.
std::shared_ptr<const Model> talking_scenario() {
    const std::string scenario = R"(<scenario duration="1"><field width="8" depth="8"/>
        <animal species="w.xml" x="-2"/><animal species="p.xml"/></scenario>)";
    const std::string full = R"(<brain><memory slots="1"/><cortex><sensor name="prey"/></cortex>
        <hypothalamus><drive name="d"/></hypothalamus><amygdala><emotion name="fear"/></amygdala>
        <basal-ganglia><bottom name="wander"/></basal-ganglia></brain>)";
    return load_scenario(Recipe{
        "s.xml",
        {},
        {{"s.xml", scenario},
         {"p.xml", R"(<species name="person" brain="full.xml"/>)"},
         {"w.xml", R"(<species name="wolf" brain="bare.xml"/>)"},
         {"full.xml", full},
         {"bare.xml", R"(<brain><basal-ganglia><bottom name="rest"/></basal-ganglia></brain>)"}}});
}

/// The client of a conversation: a daemon, an outside brain, or else a viewer.
struct Speaker {
    std::optional<brain::Request> daemon;
    std::optional<test::OutsideClient::Design> outside_client;
    std::vector<Input> commands;
    bool wants_detail = false;

    void instruct(Watcher& watcher) const {
        if (wants_detail) watcher.want_detail();
        for (const Input& command : commands) watcher.command(command);
    }
};

struct Step {
    enum class Kind : std::uint8_t { to_world, to_client, tick_begins, tick_ends };

    Kind kind;
    double time_s;
    net::Endpoint client;
    Bytes datagram;
};

class Conversation {
  public:
    Conversation(const World& start, const std::shared_ptr<const Model>& scenario, Speaker speaker);

    /// How many datagrams the world, or the client, heard.
    [[nodiscard]] std::size_t heard_by(bool world) const {
        return static_cast<std::size_t>(
            std::ranges::count_if(steps_, [&](const Step& one) { return is_for(world, one); }));
    }
    void replay(bool to_world, const Patches& patches) const;

  private:
    using Steps = std::vector<Step>;

    [[nodiscard]] bool is_for(bool world, const Step& step) const {
        return world ? step.kind == Step::Kind::to_world
                     : step.kind == Step::Kind::to_client && step.client == address_;
    }
    [[nodiscard]] World tell_world(const Steps& steps) const;
    /// Returns how many intents the client sent, or how many blobs it decoded.
    [[nodiscard]] int tell_client(const Steps& steps) const;

    const World* start_;
    Speaker speaker_;
    net::Endpoint address_;
    Steps steps_;
};

// NOLINTBEGIN(misc-const-correctness): clang-tidy 19 sees no change to any variable here
Conversation::Conversation(const World& start, const std::shared_ptr<const Model>& scenario,
                           Speaker speaker)
    : start_(&start), speaker_(std::move(speaker)) {
    Network network(scenario, {.most_delay_s = 0});
    network.eavesdrop = [&](const Network::Packet& packet) {
        steps_.push_back({packet.to_server ? Step::Kind::to_world : Step::Kind::to_client,
                          network.now_s, packet.client, packet.bytes});
    };
    // A daemon that asks by id then has to take its animal from this one.
    if (speaker_.daemon && speaker_.daemon->first_id != no_animal) {
        network.add_daemon({.animals = net::all_animals});
        network.wait(0.001);
    }
    const bool thinks = speaker_.daemon || speaker_.outside_client;
    if (speaker_.daemon) address_ = network.add_daemon(*speaker_.daemon);
    if (speaker_.outside_client) address_ = network.add_outside_client(*speaker_.outside_client);
    if (!thinks) address_ = network.add_watcher();
    network.wait(0.001);
    if (!thinks) {
        Watcher& watcher = *network.client(address_).watcher;
        speaker_.instruct(watcher);
        std::ignore = watcher.take_snapshot();
        network.client(address_).wake_s = 0;
        network.wait(speaker_.wants_detail ? 0.02 : 0.001);
    }
    // The first tick has a handover, and the second has none. With no brains, a tick never ends.
    for (int tick = 0; tick < (thinks ? 2 : 1); ++tick) {
        steps_.push_back({Step::Kind::tick_begins, network.now_s});
        if (network.tick(0.001)) steps_.push_back({Step::Kind::tick_ends, network.now_s});
    }
    const bool as_recorded = tell_world(steps_).hash() == network.world.hash() &&
                             network.world.tick() == (thinks ? 2U : 0U) &&
                             (thinks || network.inputs.size() == speaker_.commands.size());
    if (!as_recorded || tell_client(steps_) < (speaker_.wants_detail ? 3 : 2))
        throw std::logic_error("even undamaged, a conversation does not reach its end");
}

void Conversation::replay(bool to_world, const Patches& patches) const {
    constexpr std::size_t patch_numbers = 256;
    const std::size_t count = heard_by(to_world);
    Steps steps;
    std::size_t number = 0;
    std::size_t damaged_end = 0;
    for (const Step& step : steps_) {
        if (!is_for(to_world, step)) {
            if (to_world && step.datagram.empty()) steps.push_back(step);
            continue;
        }
        Bytes& datagram = steps.emplace_back(step).datagram;
        // The numbers wrap round, so that no patch is wasted.
        for (std::size_t alias = number++; alias < patch_numbers; alias += count) {
            if (patches.apply(alias, datagram)) damaged_end = steps.size();
        }
    }
    // A world goes on to the end of a tick, so that bodies act on whatever it has let in.
    const auto end = std::ranges::find(steps.begin() + static_cast<std::ptrdiff_t>(damaged_end),
                                       steps.end(), Step::Kind::tick_ends, &Step::kind);
    if (end != steps.end()) steps.erase(end + 1, steps.end());
    if (to_world) {
        std::ignore = tell_world(steps);
        return;
    }
    try {
        std::ignore = tell_client(steps);
    } catch (const std::runtime_error&) {
        return;  // A client may give up on a world that talks nonsense, but never the reverse.
    }
}

World Conversation::tell_world(const Steps& steps) const {
    World world = *start_;
    Server server(world, {.run = Network::first_run}, [](const net::Endpoint&, ByteView) {});
    for (const Step& step : steps) {
        server.advance(step.time_s);
        if (step.kind == Step::Kind::to_world) {
            server.receive(step.datagram, step.client, step.time_s);
        } else if (step.kind == Step::Kind::tick_begins) {
            server.viewer_sessions().carry_out_commands(
                [&](const Input& input) { world.apply(input); });
            world.sense();
            server.begin_thinking(step.time_s);
        } else if (step.kind == Step::Kind::tick_ends) {
            server.finish_thinking();
            world.act();
        }
    }
    return world;
}

int Conversation::tell_client(const Steps& steps) const {
    int results = 0;
    const net::Send send = [&](ByteView datagram) {
        results += net::parse(datagram).value_or(net::Message{}).kind == net::Kind::intents ? 1 : 0;
    };
    const std::uint64_t nonce = Network::nonce_of(address_);
    Network::Client client;
    if (speaker_.daemon) {
        client.daemon = std::make_unique<brain::Daemon>(*speaker_.daemon, nonce, send, 0);
    } else if (speaker_.outside_client) {
        client.outside_client =
            std::make_unique<test::OutsideClient>(*speaker_.outside_client, nonce, send, 0);
    } else {
        client.watcher = std::make_unique<Watcher>(nonce, send, 0);
    }
    for (const Step& step : steps) {
        if (!is_for(false, step)) continue;
        client.receive(step.datagram, step.time_s);
        std::ignore = client.advance(step.time_s);
        if (!client.watcher) continue;
        if (client.watcher->take_recipe()) {
            speaker_.instruct(*client.watcher);
            ++results;
        }
        results += client.watcher->take_snapshot() ? 1 : 0;
        results += client.watcher->take_detail() ? 1 : 0;
    }
    return results;
}
// NOLINTEND(misc-const-correctness)

const std::vector<Conversation>& conversations() {
    static const auto scenario = talking_scenario();
    static const World start(scenario);
    static const std::vector<Conversation> all = [] {
        log::be_quiet();
        test::OutsideClient::Design outside_client = test::OutsideClient::pursuer();
        outside_client.animals = {"0-1"};
        std::vector<Conversation> recorded;
        for (const Speaker& speaker : std::vector<Speaker>{
                 {.daemon = brain::Request{.animals = 2}},
                 {.daemon = brain::Request{.first_id = 1, .brain = scenario->settings.brains()[0]}},
                 {.outside_client = outside_client},
                 {.wants_detail = true},
                 {.commands = {record_of(input::Place{"person", {1, 2}}),
                               record_of(input::Drag{{1}, {2, 2}}),
                               record_of(input::StartDeed{{0}, Deed::call})}},
                 {.commands = {record_of(input::Set{"fear.gain", "3"})}}})
            recorded.emplace_back(start, scenario, speaker);
        return recorded;
    }();
    return all;
}

/// The first byte chooses the conversation and the end, and the rest are patches.
void run_datagrams(std::string_view input) {
    if (input.empty()) return;
    const std::size_t choice = static_cast<unsigned char>(input.front());
    conversations()[choice / 2 % conversations().size()].replay(choice % 2 == 0,
                                                                Patches(input.substr(1)));
}

std::vector<std::string> datagram_seeds() {
    std::vector<std::string> seeds;
    for (std::size_t choice = 0; choice < 2 * conversations().size(); ++choice) {
        const std::string head(1, static_cast<char>(choice));
        std::ranges::move(
            Patches::seeds(conversations()[choice / 2].heard_by(choice % 2 == 0), head),
            std::back_inserter(seeds));
    }
    return seeds;
}

}  // namespace

Target datagram_target() { return {"datagram", run_datagrams, datagram_seeds}; }

}  // namespace skittish::fuzz
