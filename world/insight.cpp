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
    std::vector<float> room;
    for (const float value : world.read_senses(world.wiring_of(world.brain_of(id)).senses, {&id, 1},
                                               World::Reader::built_in, room))
        senses.push_back(columns.emplace_back(count, value).data());
    for (std::size_t row = 0; row < program.state_rows; ++row)
        state.push_back(columns.emplace_back(count, world.at(col::brain_state, id, row)).data());
    std::vector<std::uint8_t> choices(count, world.at(col::choice, id));
    std::vector<float> signals(count * program.units.size());
    const Context context = world.context();
    brain::think(program, {context.dt_s(), context.rules().emotion, context.simd},
                 {count, senses, state, choices.data(), nullptr, silenced.data(), signals.data()});
    return signals;
}

Insight surface_of(const World& world, AnimalId id) {
    const auto sketch = std::make_shared<Program>();
    Insight insight{.program = sketch.get(), .outside = sketch};
    const auto add = [&](std::string_view name, Part part, float signal) {
        sketch->units.push_back({std::string(name), part, {.plot = part == Part::emotion}});
        insight.signals.push_back(signal);
    };
    for (const std::string& sense : world.settings().brains()[world.born_with(id)].senses)
        add(sense, Part::sensor, world.sense_of(id, sense));
    for (std::size_t emotion = 0; emotion < world.settings().emotions().size(); ++emotion)
        add(world.settings().emotions()[emotion], Part::emotion,
            world.at(col::emotions, id, emotion));
    insight.winner = sketch->units.size();
    add(name_of(world.at(col::action, id)), Part::bottom, 1);
    return insight;
}

}  // namespace

std::optional<Insight> insight_into(const World& world, AnimalId id) {
    if (!world.is_alive(id) || world.brain_of(id) == no_brain) return std::nullopt;
    if (world.brain_of(id) == outside_brain) return surface_of(world, id);
    const Program& program = world.settings().brains()[world.brain_of(id)];

    // Trial 0 is the brain as it is. Trial 1 + u has unit u silenced; sensors, drives and emotions
    // come first.
    std::vector<float> silenced{-1};
    for (std::size_t unit = 0; program.units[unit].part < Part::top; ++unit)
        silenced.push_back(static_cast<float>(unit));
    const std::vector<float> signals = think_again(world, id, program, silenced);
    Insight insight{.program = &program};
    for (std::size_t row = 0; row < program.state_rows; ++row)
        insight.state.push_back(world.at(col::brain_state, id, row));
    const auto output = [&](std::size_t unit, std::size_t trial) {
        return signals[unit * silenced.size() + trial];
    };
    const auto bonus = [&](std::size_t unit, std::size_t trial) {
        return unit == program.choices[world.at(col::choice, id)] && output(unit, trial) > 0
                   ? insight.own(program.persistence)
                   : 0.0F;
    };
    const auto bid = [&](std::size_t unit, std::size_t trial) {
        return output(unit, trial) + bonus(unit, trial);
    };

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
    using brain::Memory;

    std::vector<Recollection> memories;
    if (!is_program(world.brain_of(id))) return memories;
    const Program& program = world.settings().brains()[world.brain_of(id)];
    if (!program.memory) return memories;
    for (std::size_t row = program.network_rows + Memory::slots_row;
         row < program.state_rows - program.own_rows; row += Memory::slot_rows) {
        const auto at = [&](std::size_t offset) {
            return world.at(col::brain_state, id, row + offset);
        };
        if (at(0) >= 1) memories.push_back({id_of(at(0)), {at(2), at(3), at(4), at(5)}});
    }
    return memories;
}

}  // namespace skittish
