#include "world/minds.hpp"

#include <utility>

#include "brain/think.hpp"
#include "common/limits.hpp"
#include "common/maths/random.hpp"
#include "common/os/parallel.hpp"
#include "common/text.hpp"

namespace skittish {
namespace {

constexpr std::uint32_t longest_run = 512;
/// In real time, an animal whose brain is late keeps its last intent this long, and then stands.
constexpr float hold_s = 0.5F;

}  // namespace

Minds::Minds(std::vector<brain::Program> programs, std::vector<std::string> emotions,
             std::uint64_t seed)
    : programs_(std::move(programs)),
      scenario_count_(programs_.size()),
      emotions_(std::move(emotions)),
      seed_(seed) {}

void Minds::make_room() {
    const std::size_t size = program_of_.size();
    for (std::size_t number = emotion_rows_.size(); number < programs_.size(); ++number) {
        std::vector<std::uint16_t>& rows =
            emotion_rows_.emplace_back(emotions_.size(), brain::Program::none);
        for (const auto& unit : programs_[number].units) {
            if (unit.part != brain::Part::emotion) continue;
            if (const auto column = index_of(emotions_, brain::emotion_name(unit.name)))
                rows[*column] = unit.row;
        }
    }
    for (Column& row : state) row.resize(size);
    choice.resize(size);
    awake.resize(size);
    unheard_s_.resize(size);
    runs_.clear();
}

void Minds::add(std::uint16_t program, std::uint32_t count) {
    const auto first = static_cast<AnimalId>(program_of_.size());
    program_of_.resize(first + count, program);
    born_with_.resize(first + count, program);
    make_room();
    for (AnimalId id = first; id < first + count && program != no_brain; ++id) start_afresh(id);
}

void Minds::retune(const std::vector<brain::Program>& programs) {
    if (std::ranges::equal(programs, scenario_programs())) return;
    std::ranges::copy(programs, programs_.begin());
    ++revision_;
}

std::uint16_t Minds::adopt(const brain::Program& program) {
    const auto adopted = std::span(programs_).subspan(scenario_count_);
    if (const auto known = index_of(adopted, program))
        return static_cast<std::uint16_t>(scenario_count_ + *known);
    if (adopted.size() >= limits::brain_processes)
        throw InputError("this world has as many uploaded brains as it can take");
    programs_.push_back(program);
    make_room();
    return static_cast<std::uint16_t>(programs_.size() - 1);
}

void Minds::transplant(AnimalId id, std::uint16_t program) {
    const std::uint16_t before = std::exchange(program_of_[id], program);
    if (before == outside || programs_[before] != programs_[program]) start_afresh(id);
    runs_.clear();
}

void Minds::hand_outside(AnimalId id) {
    program_of_[id] = outside;
    for (Column& row : state) row[id] = 0;
    choice[id] = static_cast<std::uint8_t>(Action::stand);
    runs_.clear();
}

void Minds::start_afresh(AnimalId id) {
    const brain::Program& program = programs_[program_of_[id]];
    while (state.size() < program.state_rows) state.emplace_back(program_of_.size());
    for (Column& row : state) row[id] = 0;
    choice[id] = 0;
    for (const auto& unit : program.units) {
        if (unit.part != brain::Part::drive) continue;
        const float level =
            unit.tuning.start +
            unit.tuning.spread * either_way(draw(seed_, Purpose::drives, id, unit.row)[0]);
        state[unit.row][id] = std::clamp(level, -brain::drive_limit, brain::drive_limit);
    }
    if (!program.profile) return;
    const std::array<float, 4> traits = draw(seed_, Purpose::character, id, 1);
    for (std::size_t range = 0; range < traits.size(); ++range)
        state[program.network_rows + brain::Profile::traits_row + range][id] =
            either_way(traits.at(range));
}

void Minds::list_runs() {
    for (AnimalId id = runs_.empty() ? 0 : runs_.back().end; id < program_of_.size(); ++id) {
        const bool joins_last = !runs_.empty() && runs_.back().program == program_of_[id] &&
                                id - runs_.back().begin < longest_run;
        if (!joins_last) runs_.push_back({id, id, program_of_[id]});
        ++runs_.back().end;
    }
}

std::vector<AnimalId> Minds::wanting(Sense first, Sense last) {
    const auto wanted = [&](Sense sense) { return sense >= first && sense <= last; };
    list_runs();
    std::vector<AnimalId> ids;
    for (const Run& run : runs_) {
        if (run.program == no_brain) continue;
        if (run.program < programs_.size() &&
            std::ranges::none_of(programs_[run.program].senses, wanted))
            continue;
        for (AnimalId id = run.begin; id < run.end; ++id) ids.push_back(id);
    }
    return ids;
}

void Minds::for_each_run(const std::function<void(const Run&, const brain::Program&)>& work) {
    list_runs();
    parallel_ranges(runs_.size(), program_of_.size(), [&](std::size_t begin, std::size_t end) {
        for (const Run& run : std::span(runs_).subspan(begin, end - begin)) {
            if (run.program < outside) work(run, programs_[run.program]);
        }
    });
}

void Minds::think(const Context& context, const Herd& herd) {
    const brain::Step step{context.dt_s(), context.rules().emotion};
    for_each_run([&](const Run& run, const brain::Program& program) {
        std::vector<const float*> senses(program.senses.size());
        std::vector<float*> rows(program.state_rows);
        for (std::size_t i = 0; i < senses.size(); ++i)
            senses[i] = &herd.sense(program.senses[i])[run.begin];
        for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = &state[i][run.begin];
        brain::think(program, step,
                     {run.end - run.begin, senses, rows, &choice[run.begin], &awake[run.begin]});
    });
}

void Minds::express(const Context& context, Herd& herd) {
    for_each_run([&](const Run& run, const brain::Program& program) {
        express(context, herd, run, program);
    });
    for (const Run& run : runs_) {
        if (run.program == outside) express_outside(context, herd, run);
    }
}

Action Minds::unless_unheard(AnimalId id, Action action, float dt_s) {
    unheard_s_[id] = awake[id] != 0 ? 0 : unheard_s_[id] + dt_s;
    return unheard_s_[id] > hold_s ? Action::stand : action;
}

void Minds::express_outside(const Context& context, Herd& herd, const Run& run) {
    for (AnimalId id = run.begin; id < run.end; ++id) {
        if (!context.rules().emotion) {
            for (Column& emotion : herd.emotions) emotion[id] = 0;
        }
        if (herd.bodies.alive[id] != 0)
            herd.action[id] = unless_unheard(id, static_cast<Action>(choice[id]), context.dt_s());
    }
}

void Minds::express(const Context& context, Herd& herd, const Run& run,
                    const brain::Program& program) {
    const std::size_t count = run.end - run.begin;
    for (std::size_t column = 0; column < emotions_.size(); ++column) {
        const std::uint16_t row = emotion_rows_[run.program][column];
        float* const expressed = &herd.emotions[column][run.begin];
        if (row == brain::Program::none) {
            std::fill_n(expressed, count, 0.0F);
            continue;
        }
        std::copy_n(&state[row][run.begin], count, expressed);
    }
    for (std::size_t wish = 0; wish < wish_count; ++wish) {
        const std::uint16_t row = program.wish_rows.at(wish);
        if (row != brain::Program::none)
            std::copy_n(&state[row][run.begin], count, &herd.wishes.at(wish)[run.begin]);
    }
    std::array<Action, limits::actions_per_brain> actions{};
    for (std::size_t i = 0; i < program.choices.size(); ++i)
        actions.at(i) = program.action_of(static_cast<std::uint8_t>(i));
    Action* const intended = &herd.action[run.begin];
    const std::uint8_t* const chosen = &choice[run.begin];
    for (std::size_t i = 0; i < count; ++i) intended[i] = actions[chosen[i]];

    // What is left concerns only the dead, who are never awake, and the late.
    const bool any_late = !all_clear(unheard_s_, run.begin, run.end);
    const auto next_from = [&](AnimalId id) {
        if (any_late || id == run.end) return id;
        const auto* const asleep =
            static_cast<const std::uint8_t*>(std::memchr(&awake[id], 0, run.end - id));
        return asleep ? static_cast<AnimalId>(asleep - awake.data()) : run.end;
    };
    for (AnimalId id = next_from(run.begin); id < run.end; id = next_from(id + 1)) {
        if (herd.bodies.alive[id] != 0) {
            herd.action[id] = unless_unheard(id, herd.action[id], context.dt_s());
            continue;
        }
        herd.action[id] = Action::dead;
        for (Column& emotion : herd.emotions) emotion[id] = 0;
    }
}

void Minds::save(Checkpoint& checkpoint) const {
    checkpoint.put("mind.choice", choice);
    checkpoint.put("mind.unheard", unheard_s_);
    for (std::size_t row = 0; row < state.size(); ++row)
        checkpoint.put("mind.state." + std::to_string(row), state[row]);
}

void Minds::restore(const Checkpoint& checkpoint) {
    checkpoint.fill("mind.choice", choice);
    checkpoint.fill("mind.unheard", unheard_s_);
    for (std::size_t row = 0; row < state.size(); ++row)
        checkpoint.fill("mind.state." + std::to_string(row), state[row]);
    for (AnimalId id = 0; id < choice.size(); ++id) {
        const std::size_t choices =
            has_program(id) ? programs_[program_of_[id]].choices.size() : action_names.size();
        if (choice[id] >= choices)
            throw Malformed("a brain has made a choice that it does not have");
    }
}

}  // namespace skittish
