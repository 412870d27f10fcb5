#pragma once

#include <vector>

#include "body/herd.hpp"
#include "brain/program.hpp"

namespace skittish {

/// The world's copy of every brain's lasting state, by id. Brains in this process think in it, and
/// daemons send it back with each intent, so any brain can be replaced at any tick.
class Minds {
  public:
    static constexpr std::uint16_t no_brain = 0xFFFF;
    /// In place of a program, for a brain that a user runs. Its choice is an Action, and its course
    /// and emotions go straight to the herd.
    static constexpr std::uint16_t outside = 0xFFFE;

    /// `emotions` names the columns of Herd::emotions.
    Minds(std::vector<brain::Program> programs, std::vector<std::string> emotions,
          std::uint64_t seed);

    /// Adds `count` animals that are born with one of the scenario's programs, or `no_brain`.
    void add(std::uint16_t program, std::uint32_t count);
    /// Replaces the scenario's programs with others of the same shape.
    void retune(const std::vector<brain::Program>& programs);
    /// The number for a program from outside the scenario.
    std::uint16_t adopt(const brain::Program& program);
    /// Gives an animal another program. Unless it is just like the last, the animal starts afresh.
    void transplant(AnimalId id, std::uint16_t program);
    /// The animal stands until its outside brain says otherwise.
    void hand_outside(AnimalId id);

    /// Thinks for the animals that are awake.
    void think(const Context& context, const Herd& herd);
    /// Turns choices and emotions into the herd's intents.
    void express(const Context& context, Herd& herd);

    /// The animals whose brains may read a sense from `first` to `last`.
    std::vector<AnimalId> wanting(Sense first, Sense last);

    [[nodiscard]] std::span<const brain::Program> scenario_programs() const {
        return std::span(programs_).first(scenario_count_);
    }
    [[nodiscard]] const brain::Program& program(std::uint16_t number) const {
        return programs_[number];
    }
    [[nodiscard]] std::uint16_t program_of(AnimalId id) const { return program_of_[id]; }
    [[nodiscard]] bool has_program(AnimalId id) const { return program_of_[id] < outside; }
    [[nodiscard]] bool is_outside(AnimalId id) const { return program_of_[id] == outside; }
    [[nodiscard]] std::uint16_t born_with(AnimalId id) const { return born_with_[id]; }
    /// Rises whenever the scenario's programs change.
    [[nodiscard]] std::uint32_t revision() const { return revision_; }

    void save(Checkpoint& checkpoint) const;
    void restore(const Checkpoint& checkpoint);

    std::vector<std::uint8_t> choice;
    std::vector<Column> state;  ///< as many rows as the largest program has
    /// Whether the animal thinks this tick: it lives, has a brain, and its intent is not late.
    std::vector<std::uint8_t> awake;

  private:
    /// Consecutive animals that share a program.
    struct Run {
        AnimalId begin;
        AnimalId end;
        std::uint16_t program;
    };

    void start_afresh(AnimalId id);
    void make_room();
    void list_runs();
    void for_each_run(const std::function<void(const Run&, const brain::Program&)>& work);
    void express(const Context& context, Herd& herd, const Run& run, const brain::Program& program);
    void express_outside(const Context& context, Herd& herd, const Run& run);
    Action unless_unheard(AnimalId id, Action action, float dt_s);

    std::vector<brain::Program> programs_;
    std::size_t scenario_count_;
    std::vector<std::string> emotions_;
    std::vector<std::vector<std::uint16_t>> emotion_rows_;  ///< by program, then by emotion
    std::uint64_t seed_;
    std::uint32_t revision_ = 0;
    std::vector<std::uint16_t> program_of_;
    std::vector<std::uint16_t> born_with_;
    Column unheard_s_;  ///< since the last intent came
    std::vector<Run> runs_;
};

}  // namespace skittish
