#include "world/brains.hpp"

#include "brain/think.hpp"
#include "common/maths/random.hpp"
#include "common/text.hpp"
#include "world/senses.hpp"

namespace skittish {
namespace {

/// In real time, an animal whose brain is late keeps its last intent this long, and then stands.
constexpr float hold_s = 0.5F;

BrainWiring wiring_of(const brain::Program& program, std::span<const std::string> emotions) {
    BrainWiring wiring{{}, std::vector(emotions.size(), brain::Program::none)};
    for (const std::string& sense : program.senses)
        wiring.senses.push_back(all_senses().number_of(sense));
    for (const auto& unit : program.units) {
        if (unit.part != brain::Part::emotion) continue;
        if (const auto emotion = index_of(emotions, brain::emotion_name(unit.name)))
            wiring.emotion_rows[*emotion] = unit.row;
    }
    return wiring;
}

void use_rows(Schedule& schedule, std::size_t number) {
    const brain::Program& program = schedule.settings().brains()[number];
    const std::vector<std::string>& emotions = schedule.settings().emotions();
    for (std::size_t row = 0; row < program.state_rows; ++row)
        schedule.use(col::brain_state, row, std::to_string(row));
    for (std::size_t emotion = 0; emotion < emotions.size(); ++emotion) {
        if (schedule.wiring[number].emotion_rows[emotion] != brain::Program::none)
            schedule.use(col::emotions, emotion, emotions[emotion]);
    }
    for (std::size_t wish = 0; wish < wish_count; ++wish) {
        if (program.wish_rows.at(wish) != brain::Program::none)
            schedule.use(col::wishes, wish, std::to_string(wish));
    }
}

void hold_or_stand(const Context& context, const Expressing& herd, Slot slot) {
    float& unheard_s = herd[col::unheard_s][slot];
    unheard_s = herd[col::awake][slot] != 0 ? 0 : unheard_s + context.dt_s();
    if (unheard_s > hold_s) herd[col::action][slot] = Action::stand;
}

void express_outside(const Context& context, const Expressing& herd, const Cohort& cohort) {
    for (Slot slot = cohort.begin; slot < cohort.end; ++slot) {
        if (!context.rules().emotion) herd[col::emotions].clear(slot);
        if (herd[col::alive][slot] == 0) continue;
        herd[col::action][slot] = static_cast<Action>(herd[col::choice][slot]);
        hold_or_stand(context, herd, slot);
    }
}

void copy_rows(const Expressing& herd, const Cohort& cohort, const brain::Program& program,
               const BrainWiring& wiring) {
    const auto copy = [&](std::size_t row, std::span<float> to) {
        std::copy_n(&herd[col::brain_state][row][cohort.begin], cohort.size(), &to[cohort.begin]);
    };
    for (std::size_t emotion = 0; emotion < herd[col::emotions].size(); ++emotion) {
        if (!herd[col::emotions].has(emotion)) continue;
        // A row that the program lacks reads as 0.
        copy(wiring.emotion_rows[emotion], herd[col::emotions][emotion]);
    }
    for (std::size_t wish = 0; wish < wish_count; ++wish) {
        if (const std::uint16_t row = program.wish_rows.at(wish); row != brain::Program::none)
            copy(row, herd[col::wishes][wish]);
    }
}

}  // namespace

void wire_brains(Schedule& schedule) {
    const Settings& settings = schedule.settings();
    schedule.start.use_columns(ParameterList<NewBrain>());
    std::vector<bool> in_use(settings.scenario_brains().size());
    in_use.resize(settings.brains().size(), true);
    for (const Group& group : schedule.model().groups)
        in_use[group.brain] = in_use[group.brain] || !group.scripted();
    for (std::size_t number = 0; number < in_use.size(); ++number) {
        schedule.wiring.push_back(wiring_of(settings.brains()[number], settings.emotions()));
        if (in_use[number]) use_rows(schedule, number);
    }
    if (!schedule.has_outside_brains()) return;
    schedule.use(col::course);
    for (std::size_t emotion = 0; emotion < settings.emotions().size(); ++emotion)
        schedule.use(col::emotions, emotion, settings.emotions()[emotion]);
}

void start_brain(const State& state, const NewBrain& herd, Slot slot, std::uint16_t brain) {
    const auto rows = herd[col::brain_state];
    herd[col::brain][slot] = brain;
    rows.clear(slot);
    herd[col::choice][slot] = brain == outside_brain ? static_cast<std::uint8_t>(Action::stand) : 0;
    if (!is_program(brain)) return;
    const brain::Program& program = state.settings.brains()[brain];
    // Only a species' own brain has numbers that vary.
    for (std::size_t row = 0;
         const auto& trait : state.settings.conditions().species[herd[col::species][slot]].traits) {
        if (trait.brain_row != Variation::no_row && program.own_rows > 0)
            rows[trait.brain_row][slot] = herd[col::traits][row][slot];
        ++row;
    }
    const auto own = [&](const Trait& number) {
        return number.varies() ? rows[number.row][slot] : number.usual;
    };
    for (const auto& unit : program.units) {
        if (unit.part != brain::Part::drive) continue;
        const float chance = draw(state.seed, Purpose::drives, herd.id(slot), unit.row)[0];
        const float level =
            own(unit.parameters.start) + own(unit.parameters.spread) * either_way(chance);
        rows[unit.row][slot] = std::clamp(level, -brain::drive_limit, brain::drive_limit);
    }
    if (!program.memory) return;
    const std::array<float, 4> traits = draw(state.seed, Purpose::character, herd.id(slot), 1);
    for (std::size_t range = 0; range < traits.size(); ++range)
        rows[program.network_rows + brain::Memory::traits_row + range][slot] =
            either_way(traits.at(range));
}

void wake_brains(const View<Reads<col::alive>, Writes<col::awake>>& herd, const Cohort& cohort) {
    std::copy_n(&herd[col::alive][cohort.begin], cohort.size(), &herd[col::awake][cohort.begin]);
}

void think(const Context& context, const Thinking& herd, const Cohort& cohort,
           const SenseValues& senses, const Settings& settings, const Schedule& schedule) {
    const brain::Program& program = settings.brains()[cohort.brain];
    const std::vector<std::size_t>& wanted = schedule.wiring[cohort.brain].senses;
    struct Scratch {
        Column room;
        std::vector<const float*> percepts;
        std::vector<float*> rows;
    };
    static thread_local Scratch kept;
    auto& [room, percepts, rows] = kept;
    room.resize(std::max<std::size_t>(room.size(), wanted.size() * Cohort::largest));
    percepts.resize(wanted.size());
    rows.resize(program.state_rows);
    senses.read(wanted, cohort, room.data(), percepts.data());
    const auto state = herd[col::brain_state];
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = &state[row][cohort.begin];
    brain::think(program, {context.dt_s(), context.rules().emotion, context.simd},
                 {cohort.size(), percepts, rows, &herd[col::choice][cohort.begin],
                  &herd[col::awake][cohort.begin]});
}

void express_intents(const Context& context, const Expressing& herd, const Cohort& cohort,
                     const Settings& settings, const Schedule& schedule) {
    if (cohort.brain == outside_brain) express_outside(context, herd, cohort);
    if (!has_program(cohort)) return;
    const brain::Program& program = settings.brains()[cohort.brain];
    copy_rows(herd, cohort, program, schedule.wiring[cohort.brain]);
    std::array<Action, limits::actions_per_brain>
        actions;  // NOLINT(*-member-init): filled for each choice
    for (std::size_t i = 0; i < program.choices.size(); ++i)
        actions.at(i) = program.action_of(static_cast<std::uint8_t>(i));
    const std::span intended = herd[col::action];
    const std::span chosen = herd[col::choice];
    for (Slot slot = cohort.begin, end = cohort.end; slot < end; ++slot)
        intended[slot] = actions[chosen[slot]];

    // What is left concerns only the dead, who are never awake, and the late.
    const std::span awake = herd[col::awake];
    const bool any_late = !all_clear(herd[col::unheard_s], cohort.begin, cohort.end);
    const auto next_from = [&](Slot slot) {
        if (any_late || slot == cohort.end) return slot;
        const auto* const asleep =
            static_cast<const std::uint8_t*>(std::memchr(&awake[slot], 0, cohort.end - slot));
        return asleep ? static_cast<Slot>(asleep - awake.data()) : cohort.end;
    };
    for (Slot slot = next_from(cohort.begin); slot < cohort.end; slot = next_from(slot + 1)) {
        if (herd[col::alive][slot] != 0) {
            hold_or_stand(context, herd, slot);
            continue;
        }
        intended[slot] = Action::dead;
        herd[col::emotions].clear(slot);
    }
}

}  // namespace skittish
