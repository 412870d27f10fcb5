#include "world/insight.hpp"

#include "brain/think.hpp"

namespace skittish {
namespace {

using brain::Part;
using brain::Program;

/// Every unit's output for one animal, several times over: once for each unit of `silenced`.
std::vector<float> think_again(const World& world, AnimalId id, const Program& program,
                               const std::vector<float>& silenced) {
    const std::size_t count = silenced.size();
    std::vector<Column> columns;
    columns.reserve(program.senses.size() + program.state_rows);
    std::vector<const float*> senses;
    std::vector<float*> state;
    senses.reserve(program.senses.size());
    state.reserve(program.state_rows);
    for (const Sense sense : program.senses)
        senses.push_back(columns.emplace_back(count, world.herd().sense(sense)[id]).data());
    for (std::size_t row = 0; row < program.state_rows; ++row)
        state.push_back(columns.emplace_back(count, world.minds().state[row][id]).data());
    std::vector<std::uint8_t> choices(count, world.minds().choice[id]);
    std::vector<float> signals(count * program.units.size());
    const Context context = world.context();
    brain::think(program, {context.dt_s(), context.rules().emotion},
                 {count, senses, state, choices.data(), nullptr, silenced.data(), signals.data()});
    return signals;
}

Insight surface_of(const World& world, AnimalId id) {
    const Herd& herd = world.herd();
    const auto sketch = std::make_shared<Program>();
    Insight insight{.program = sketch.get(), .outside = sketch};
    const auto add = [&](std::string_view name, Part part, float signal) {
        sketch->units.push_back({std::string(name), part, {.plot = part == Part::emotion}});
        insight.signals.push_back(signal);
    };
    for (const Sense sense : world.minds().program(world.minds().born_with(id)).senses)
        add(name_of(sense), Part::sensor, herd.sense(sense)[id]);
    for (std::size_t emotion = 0; emotion < herd.emotions.size(); ++emotion)
        add(world.settings().emotions()[emotion], Part::emotion, herd.emotions[emotion][id]);
    insight.winner = sketch->units.size();
    add(name_of(herd.action[id]), Part::bottom, 1);
    return insight;
}

}  // namespace

std::optional<Insight> insight_into(const World& world, AnimalId id) {
    const Minds& minds = world.minds();
    if (id >= world.herd().size() || world.herd().bodies.alive[id] == 0 ||
        minds.program_of(id) == Minds::no_brain)
        return std::nullopt;
    if (minds.is_outside(id)) return surface_of(world, id);
    const Program& program = minds.program(minds.program_of(id));

    // Trial 0 is the brain as it is. Trial 1 + u has unit u silenced; sensors, drives and emotions
    // come first.
    std::vector<float> silenced{-1};
    for (std::size_t unit = 0; program.units[unit].part < Part::top; ++unit)
        silenced.push_back(static_cast<float>(unit));
    const std::vector<float> signals = think_again(world, id, program, silenced);
    const auto output = [&](std::size_t unit, std::size_t trial) {
        return signals[unit * silenced.size() + trial];
    };
    const auto bonus = [&](std::size_t unit, std::size_t trial) {
        return unit == program.choices[minds.choice[id]] && output(unit, trial) > 0
                   ? program.persistence
                   : 0.0F;
    };
    const auto bid = [&](std::size_t unit, std::size_t trial) {
        return output(unit, trial) + bonus(unit, trial);
    };

    Insight insight{.program = &program};
    for (std::size_t unit = 0; unit < program.units.size(); ++unit)
        insight.signals.push_back(output(unit, 0));
    std::vector<std::uint16_t> ranking = program.choices;
    std::ranges::stable_sort(ranking, std::greater{},
                             [&](std::size_t unit) { return bid(unit, 0); });
    insight.winner = ranking.front();
    if (ranking.size() == 1) return insight;

    const std::size_t second = ranking[1];
    const auto lead = [&](std::size_t trial) {
        return bid(insight.winner, trial) - bid(second, trial);
    };
    insight.runner_up = second;
    insight.lead = lead(0);
    insight.persistence_effect = bonus(insight.winner, 0) - bonus(second, 0);
    for (std::size_t trial = 1; trial < silenced.size(); ++trial) {
        const float effect = lead(0) - lead(trial);
        if (std::abs(effect) >= 0.001F) insight.reasons.push_back({trial - 1, effect});
    }
    std::ranges::stable_sort(insight.reasons, std::greater{},
                             [](const Insight::Reason& reason) { return std::abs(reason.effect); });
    return insight;
}

std::vector<Recollection> memories_of(const World& world, AnimalId id) {
    using brain::Profile;
    const Minds& minds = world.minds();
    std::vector<Recollection> memories;
    if (!minds.has_program(id)) return memories;
    const Program& program = minds.program(minds.program_of(id));
    if (!program.profile) return memories;
    for (std::size_t row = program.network_rows + Profile::slots_row; row < program.state_rows;
         row += Profile::slot_rows) {
        const auto at = [&](std::size_t offset) { return minds.state[row + offset][id]; };
        if (at(0) >= 1)
            memories.push_back({static_cast<AnimalId>(at(0)) - 1, {at(2), at(3), at(4), at(5)}});
    }
    return memories;
}

}  // namespace skittish
