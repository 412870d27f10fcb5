#include "api/python/saving.hpp"

#include <fmt/core.h>

#include "common/recording/packed_recipe.hpp"
#include "common/version.hpp"
#include "lab/exports/frames.hpp"
#include "server/fields.hpp"
#include "server/replay.hpp"
#include "server/snapshot.hpp"
#include "world/inputs/records.hpp"
#include "world/memory_estimate.hpp"

namespace skittish::python {
namespace {

/// Raise this when Pickle, or a checkpoint's layout, changes.
constexpr int pickle_format = 1;

struct Pickle {
    Bytes recipe;
    Tick tick = 0;
    std::string hash;
    std::vector<Input> history;
    Bytes checkpoint;  ///< one chunk after another
    Input intents;

    static auto fields(auto& m) {
        return std::tie(m.recipe, m.tick, m.hash, m.history, m.checkpoint, m.intents);
    }
};

/// A world's own history leaves out dragging, so this adds inputs that have the same effect.
std::vector<Input> whole_history_of(const World& world) {
    std::vector<Input> history = history_of(world);
    const auto add = [&](const input::Any& input) {
        history.push_back(record_of(input, world.tick()));
    };
    const ScriptedAnimals& scripted = world.state().scripted;
    for (const auto& [id, path] : scripted.paths) {
        if (path != nullptr || id >= world.model().animals) continue;
        add(input::Drag{{id}, {}});
        add(input::Release{{id}});
    }
    for (const auto& [id, hand] : scripted.held) add(input::Drag{{id}, hand});
    return history;
}

World world_of(const std::shared_ptr<const Model>& model) {
    require_memory(model);
    return World(model);
}

}  // namespace

std::string pickle_version() {
    return fmt::format("Skittish {} (model {}, pickle format {})", product_version(), model_version,
                       pickle_format);
}

Bytes pickled(Simulation& simulation) {
    const World& world = simulation.settled();
    Pickle pickle{.recipe = encode(world.recipe()),
                  .tick = world.tick(),
                  .hash = world.hash(),
                  .history = whole_history_of(world),
                  .intents = record_of(input::Intents{simulation.intents()})};
    ByteWriter out(pickle.checkpoint);
    world.save([&](const Chunk& chunk) { put_chunk(out, chunk); });
    return fields::encode(pickle);
}

Simulation unpickled(ByteView bytes) try {
    const auto pickle = fields::decode<Pickle>(bytes);
    World world = world_of(load_scenario(decode_recipe(pickle.recipe)));
    ByteReader in(pickle.checkpoint);
    world.restore(
        pickle.tick,
        [&] { return in.rest().empty() ? std::nullopt : std::optional(get_chunk(in)); },
        pickle.history);
    if (world.hash() != pickle.hash) throw Malformed("it does not give its own hash");
    const auto intents = input_in(pickle.intents, world.settings().emotions().size());
    if (!intents || !std::holds_alternative<input::Intents>(*intents))
        throw Malformed("it has no list of intents");
    Simulation simulation(std::move(world));
    simulation.intend(std::get<input::Intents>(*intents).all);
    return simulation;
} catch (const Malformed& error) {
    throw InputError(fmt::format("this pickle is damaged: {}", error.what()));
}

Simulation replayed(const std::string& path, std::optional<Tick> tick, Warnings& warnings) {
    Recording recording(path);
    const RecordingHead& head = recording.head();
    if (!head.is_of_a_run()) throw InputError({path}, "these are imported tracks, and not a run");
    if (head.model_version != model_version) {
        throw InputError(
            {path},
            fmt::format("this was recorded with version {} of the model, and this is "
                        "version {}, so it would not come out the same; read_tracks reads it",
                        head.model_version, model_version));
    }
    recording.check_whole();
    lab::warn_if_unfinished(recording, warnings);
    const Tick end = tick.value_or(recording.reached_tick());
    if (end > recording.reached_tick()) {
        throw InputError({path}, fmt::format("it ends at tick {}, so it has no tick {}",
                                             recording.reached_tick(), end));
    }
    Replay replay(recording, Replay::Start::beginning, world_of);
    World& world = replay.at(end);
    for (const Input& input : recording.inputs(end, end + 1)) {
        if (!input.is_of_thinking()) world.apply(input);
    }
    return Simulation(std::move(world));
}

}  // namespace skittish::python
