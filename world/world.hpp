#pragma once

#include <memory>
#include <vector>

#include "common/input.hpp"
#include "common/model_version.hpp"
#include "world/brains.hpp"
#include "world/machine.hpp"
#include "world/scenario/placement.hpp"

namespace skittish {

/// A Model in motion: its State, and what it takes to step it. It has no socket, file or clock,
/// and shares nothing that changes with any other world. A copy carries on from where this one is.
class World {
  public:
    explicit World(std::shared_ptr<const Model> model, Machine machine = {},
                   const SetupProgress& progress = {});
    /// One band of a world. Every band must be made at once, and then take the same steps and
    /// inputs. `exchange` must outlive this.
    World(std::shared_ptr<const Model> model, Machine machine, BandExchange& exchange,
          const SetupProgress& progress = {});
    /// A world that starts with no animals, to be restored from what `save_region` gives. It can
    /// sense and be looked into, but what it lacks would make any step wrong.
    static World region_of(std::shared_ptr<const Model> model, Machine machine);

    /// One tick, with the brains in this process. world/step.cpp lists its phases.
    void step();
    /// Each body senses.
    void sense() { schedule_->sensing.run(scene(), timer_); }
    /// The same, in a way that `undo_sensing` can take back. That lets senses be read between
    /// ticks.
    void sense(BeforeSensing& before);
    void undo_sensing(const BeforeSensing& before);
    /// Each brain chooses. With daemons, their input::Thoughts are applied instead.
    void think() { schedule_->thinking.run(scene(), timer_); }
    /// Bodies move, eat and kill, and the air, the grass and the clock move on. Throws if that
    /// leaves any animal with a value that is no number.
    void act();

    /// If this throws InputError, nothing has changed. In a divided world, every band is given it.
    void apply(const input::Any& input);
    /// The same, for an input as a recording or the wire carries it.
    void apply(const Input& record);

    /// Starts again, just as a new world would with this seed.
    void reset(std::uint64_t seed, const SetupProgress& progress = {});
    void reset() { reset(state_.seed); }
    /// Deals the animals out among the bands again, and sorts their slots. A world does this by
    /// itself now and then. In a divided world, every band must call it, between two ticks.
    void tidy();
    /// How often it has done so.
    [[nodiscard]] std::uint64_t tidy_count() const { return tidy_count_; }
    /// Moves the animals in `slots` to the first slots, in that order. It must list each slot once.
    void rearrange(std::span<const Slot> slots);

    /// Gives a checkpoint, a chunk at a time. With the scenario and `history`, it is enough to
    /// carry on exactly.
    void save(const ChunkSink& sink) const { save_region(sink, Box{}.grown(1e30F)); }
    /// The same, for only the animals and grass in `region`, and the scent that reaches it.
    void save_region(const ChunkSink& sink, const Box& region) const;
    /// How far an animal's senses may reach in this tick.
    [[nodiscard]] float sensing_reach_m() const;
    /// Jumps forward. `earlier` are the inputs from before the checkpoint that this world has not
    /// had. Every value is checked, and this throws Malformed at one that is impossible. Every band
    /// must be given every chunk.
    void restore(Tick tick, const ChunkSource& source, std::span<const Input> earlier);
    /// Of the whole world, and never of how it is stored. In a divided world, every band must call
    /// it.
    [[nodiscard]] std::string hash() const;

    /// Whether the scenario's time is up, it ends with something that has happened, or its
    /// population has reached its limit.
    [[nodiscard]] bool over() const {
        return tick() >= model_->ticks || (model_->until_done && done()) || at_limit();
    }
    /// Whether what the scenario waits for has happened, such as a flock being in its fold.
    [[nodiscard]] bool done() const { return state_.ending.done; }
    [[nodiscard]] bool at_limit() const { return state_.ending.at_limit; }
    [[nodiscard]] Tick tick() const { return state_.tick; }
    [[nodiscard]] double time_s() const { return tick() / model_->tick_rate_hz; }
    [[nodiscard]] Context context() const;
    [[nodiscard]] const Model& model() const { return *model_; }
    /// What loads this world's scenario again, with the seed that it has now.
    [[nodiscard]] Recipe recipe() const;
    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] const Settings& settings() const { return state_.settings; }
    [[nodiscard]] const Herd& herd() const { return state_.herd; }
    [[nodiscard]] const Bands& bands() const { return bands_; }
    [[nodiscard]] const Neighbours& neighbours() const { return workspace_.neighbours; }
    [[nodiscard]] const Census& census() const { return workspace_.census; }
    /// Those of the last tick, in this band.
    [[nodiscard]] const std::vector<Death>& deaths() const { return state_.deaths.latest; }
    [[nodiscard]] const std::vector<Descent>& births() const { return state_.births.latest; }
    /// In this band, since the world was started or restored.
    [[nodiscard]] std::uint64_t death_count() const { return state_.deaths.count(); }
    /// In all bands, and in the whole run.
    [[nodiscard]] std::uint32_t birth_count() const;
    /// The animals that inputs have placed, in order, with those that were then removed.
    [[nodiscard]] std::vector<AnimalId> placed() const;
    /// The puffs in this band's air now.
    [[nodiscard]] std::vector<Cloud> clouds() const;

    /// Every id so far is below this.
    [[nodiscard]] AnimalId id_count() const { return state_.next_id; }
    /// One animal's value in a column. It is 0 for an animal that is gone.
    template <class Column>
    [[nodiscard]] auto at(const Column& column, AnimalId id, std::size_t row = 0) const {
        return value_of(herd(), column, herd().slot_of(id), row);
    }
    /// One animal's value of a trait of its species.
    [[nodiscard]] float own(const Trait& trait, AnimalId id) const {
        return trait.varies() ? at(col::traits, id, trait.row) : trait.usual;
    }
    /// The founder that an animal which is here descends from, by its mother's line. For one that
    /// does not breed, that is itself.
    [[nodiscard]] AnimalId family_of(AnimalId id) const;
    [[nodiscard]] bool is_alive(AnimalId id) const { return at(col::alive, id) != 0; }
    /// The number of an animal's brain among Settings::brains, or outside_brain, or no_brain.
    [[nodiscard]] std::uint16_t brain_of(AnimalId id) const {
        return herd().slot_of(id) >= herd().owned() ? no_brain : at(col::brain, id);
    }
    [[nodiscard]] bool is_outside(AnimalId id) const { return brain_of(id) == outside_brain; }
    /// Those that inputs have handed to outside brains, in order, even if they have since died.
    [[nodiscard]] std::vector<AnimalId> handed_outside() const;
    [[nodiscard]] bool has_program(AnimalId id) const { return is_program(brain_of(id)); }
    [[nodiscard]] std::uint16_t born_with(AnimalId id) const {
        return herd().slot_of(id) >= herd().owned() ? no_brain : at(col::born_with, id);
    }

    /// The places that an animal means to walk to, in order. Empty if it has no errand, or no
    /// route.
    [[nodiscard]] Route route_of(AnimalId id) const;

    /// For a built-in brain, what would be infinite is only very large.
    enum class Reader : std::uint8_t { built_in, any };
    /// Writes one sense's value for each of `slots`, in a world that has sensed.
    void read_sense(std::size_t sense, Span slots, Reader reader, float* values) const;
    /// A row for each of `senses`, with a value for each of `ids`, in a world that has sensed. They
    /// are put in `room`.
    std::span<const float> read_senses(std::span<const std::size_t> senses,
                                       std::span<const AnimalId> ids, Reader reader,
                                       std::vector<float>& room) const;
    [[nodiscard]] float sense_of(AnimalId id, std::string_view name) const;
    /// Whether this world leaves a sense unworked, since nothing in it reads that sense.
    [[nodiscard]] bool skips(std::string_view sense) const { return schedule_->skips(sense); }
    [[nodiscard]] const BrainWiring& wiring_of(std::uint16_t brain) const {
        return schedule_->wiring[brain];
    }

    void use(Machine machine) { machine_ = std::move(machine); }
    [[nodiscard]] const Machine& machine() const { return machine_; }
    PhaseTimer& timer() { return timer_; }

  private:
    class InputTaker;

    World(std::shared_ptr<const Model> model, Machine machine, Bands bands, bool is_region,
          const SetupProgress& progress);
    void start_tick();
    void end_tick();
    Scene scene() { return {context(), *model_, *schedule_, bands_, state_, workspace_}; }
    void reschedule();
    void take_census();
    void apply_due_events();
    void change(const xml::Assignment& assignment);
    [[nodiscard]] Chunk global_chunk() const;
    void take_earlier(std::span<const Input> earlier, const Chunk& global);

    std::shared_ptr<const Model> model_;
    Machine machine_;
    Bands bands_;
    bool is_region_ = false;
    State state_;
    Workspace workspace_;
    std::shared_ptr<const Schedule> schedule_;
    std::shared_ptr<const Schedule> first_schedule_;
    std::uint64_t tidy_count_ = 0;
    PhaseTimer timer_;
};

}  // namespace skittish
