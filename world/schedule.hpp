#pragma once

#include <limits>

#include "body/motor/errands.hpp"
#include "world/phase_timer.hpp"
#include "world/scene.hpp"

namespace skittish {

/// Phases that run one after another. world/scene.hpp says what a phase's parameters can be.
class Phases {
  public:
    /// The cohorts that a phase is for.
    using Filter = std::function<bool(const Cohort&)>;

    /// Runs `function` once. Phases with the same `name` are timed together.
    template <class Function>
    void once(std::string_view name, Function function) {
        use_columns(ParametersOf<Function>());
        phases_.push_back({name, [function](const Scene& scene) {
                               call_with(ParametersOf<Function>(), function, scene);
                           }});
    }

    /// Runs `function` for each Cohort that `wanted` accepts, perhaps on several threads. It may
    /// write only to its own cohort. Such phases in a row share one pass, in which each cohort goes
    /// through them all while it is in the cache. So of other animals, it may read only what no
    /// phase of that pass writes.
    template <class Function>
    void for_cohorts(std::string_view name, Function function, Filter wanted = {}) {
        use_columns(ParametersOf<Function>());
        add_work({name, std::move(wanted), [function](const Scene& scene, const Cohort& cohort) {
                      call_with(ParametersOf<Function>(), function, scene, cohort);
                  }});
    }

    /// The same, for the cohorts that move on their own legs.
    template <class Function>
    void for_walkers(std::string_view name, Function function) {
        for_cohorts(name, function, walks);
    }

    /// Carries out an action: `Urge function(..., Slot)` is called for each walker that chose it.
    template <class Function>
    void for_action(Action action, Function function) {
        add_work(
            {"steering", walks, [=](const Scene& scene, const Cohort& cohort) {
                 const View<Urged, Reads<col::action>> herd(scene.state.herd);
                 const auto chose_it = [&](Slot slot) { return herd[col::action][slot] == action; };
                 for_each_slot(ParametersOf<Function>(), function, scene,
                               {cohort.begin, cohort.end}, chose_it,
                               [&](Slot slot, const Urge& urge) { follow_urge(herd, slot, urge); });
             }});
    }

    /// Makes every cohort finish the phases so far before any starts the next.
    void end_pass() {
        phases_.push_back({{}, [](const Scene& /*scene*/) {}});
    }
    void append(const Phases& others);
    void run(const Scene& scene, PhaseTimer& timer) const;

    /// Those that these phases write, or cannot read as 0.
    [[nodiscard]] const std::vector<const ColumnInfo*>& columns() const { return columns_; }

    template <class... Parameters>
    void use_columns(ParameterList<Parameters...> /*list*/) {
        const auto use = [this]<class Part>(std::type_identity<Part>) {
            if constexpr (is_view<Part>)
                Part::list(
                    [this](const ColumnInfo& column, bool writes) { use_column(column, writes); });
        };
        (use(std::type_identity<std::remove_cvref_t<Parameters>>()), ...);
    }

  private:
    struct CohortWork {
        std::string_view name;
        Filter wanted;
        std::function<void(const Scene&, const Cohort&)> work;
    };
    struct Phase {
        std::string_view name;
        std::function<void(const Scene&)> once;
        std::vector<CohortWork> each;
    };

    static bool walks(const Cohort& cohort) { return cohort.mover == Mover::legs; }
    void add_work(CohortWork work);
    static void run_pass(const Scene& scene, std::span<const CohortWork> works);
    void use_column(const ColumnInfo& column, bool writes);

    std::vector<Phase> phases_;
    std::vector<const ColumnInfo*> columns_;
};

/// The places in a tick where a module can join in. world/step.cpp shows what comes between them.
enum class Hook : std::uint8_t {
    start,    ///< once, when the scenario's animals have been born
    prepare,  ///< before neighbours are copied, so it can use only an animal's own columns
    sense,    ///< after the body's own senses
    act,      ///< after the body's own actions
    steer,    ///< after barriers have been avoided, and before the body accelerates
    feed,     ///< after chewing, and before anyone has moved
    move,     ///< after walkers have moved
    renew,    ///< when there are no copies, so that it can add animals and drop them
    end,      ///< at the end of a tick, and after a checkpoint is restored
};

/// How one of the world's brains is joined to its body.
struct BrainWiring {
    std::vector<std::size_t> senses;  ///< the number of each that the program reads
    std::vector<std::uint16_t>
        emotion_rows;  ///< the program's row for each of the world's emotions
};

/// The phases and the columns that a world needs, and no others. A schedule never changes: a world
/// makes another when an input or an event gives it something new to do.
class Schedule {
  public:
    Schedule(const Model& model, const State& state, bool is_for_a_band);

    // What a module can ask while the schedule is being made.
    [[nodiscard]] const Model& model() const { return *model_; }
    [[nodiscard]] const Settings& settings() const { return state_->settings; }
    [[nodiscard]] bool is_for_a_band() const { return is_for_a_band_; }
    /// Whether any brain or gland may read a sense whose name starts so.
    [[nodiscard]] bool reads(std::string_view start_of_name);
    /// The cohorts whose brains or glands may.
    [[nodiscard]] Phases::Filter readers_of(std::string_view start_of_name) const;
    /// The cohorts on their own legs whose species has a module's `Habits`. It is empty if no
    /// species has.
    template <class Habits>
    [[nodiscard]] Phases::Filter walkers_with() const {
        std::vector<bool> has;
        for (const Species& species : settings().conditions().species)
            has.push_back(species.modules.find<Habits>() != nullptr);
        if (std::ranges::count(has, true) == 0) return {};
        return [has](const Cohort& cohort) {
            return has[cohort.species] && cohort.mover == Mover::legs;
        };
    }
    /// Whether any brain may choose this action.
    [[nodiscard]] bool may_choose(Action action) const;
    [[nodiscard]] bool has_outside_brains() const { return has_had<input::HandOutside>(); }
    template <class Kind>
    [[nodiscard]] bool has_had() const {
        return state_->has_had<Kind>();
    }

    // What it can add.
    Phases& at(Hook hook) { return hooks_.at(index(hook)); }
    /// Stores a column, or one row of it. A phase's Writes do that for all but columns of rows.
    void use(const ColumnInfo& column, std::size_t row = 0, std::string label = {}) {
        uses_.push_back({&column, row, std::move(label)});
    }
    /// Has checkpoints and the hash cover a part of State::modules, which every band must keep
    /// alike.
    template <class Part>
    void keep() {
        kept_.push_back({[](const Bag& bag, Chunk& chunk) { bag.get<Part>().save(chunk); },
                         [](Bag& bag, const Chunk& chunk) { bag.edit<Part>().restore(chunk); }});
    }
    /// Has `function` take each input of one kind. The input is one of its parameters.
    template <class Kind, class Function>
    void take(Function function) {
        start.use_columns(ParametersOf<Function>());
        takers_.emplace_back([function](const Scene& scene, const input::Any& given) {
            if (const Kind* const own = std::get_if<Kind>(&given))
                call_with(ParametersOf<Function>(), function, scene, *own);
        });
    }
    /// Says how far from an animal a phase or a sense looks, if that is beyond the body's own
    /// senses.
    using FarReach = float (*)(const Species&);
    void look_as_far_as(FarReach reach_m) { reaches_.push_back(reach_m); }
    void look_everywhere() {
        look_as_far_as(
            [](const Species& /*species*/) { return std::numeric_limits<float>::infinity(); });
    }

    // What a world does with it.
    Phases start;
    Phases sensing;
    Phases thinking;
    Phases acting;
    Phases whole_tick;                ///< those three together, so that they can share a pass
    std::vector<BrainWiring> wiring;  ///< by the number of the brain

    /// Adds the columns that `herd` lacks.
    void fit(Herd& herd) const;
    /// Whether the phase that a sense needs was left out, since no brain or gland reads it.
    [[nodiscard]] bool skips(std::string_view sense) const;
    [[nodiscard]] const Phases& at_end() const { return hooks_.back(); }
    void give(const Scene& scene, const input::Any& input) const;
    void save_modules(const Bag& modules, Chunk& chunk) const;
    void restore_modules(Bag& modules, const Chunk& chunk) const;
    [[nodiscard]] float extra_reach_m(const Context& context) const;

  private:
    struct Use {
        const ColumnInfo* column;
        std::size_t row;
        std::string label;
    };
    struct Kept {
        void (*save)(const Bag&, Chunk&);
        void (*restore)(Bag&, const Chunk&);
    };

    /// These two are null once the schedule is made.
    const Model* model_;
    const State* state_;
    bool is_for_a_band_;
    std::array<Phases, index(Hook::end) + 1> hooks_;
    std::vector<std::string> unread_;  ///< what `reads` has answered no to
    std::vector<Use> uses_;
    std::vector<Kept> kept_;
    std::vector<std::function<void(const Scene&, const input::Any&)>> takers_;
    std::vector<FarReach> reaches_;
};

/// Lists the phases of a tick, in world/step.cpp.
void schedule_step(Schedule& schedule);

}  // namespace skittish
