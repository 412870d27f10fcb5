// How a world takes what comes from outside it.
#include <fmt/core.h>

#include <ranges>

#include "common/text.hpp"
#include "world/inputs/records.hpp"
#include "world/population.hpp"
#include "world/world.hpp"

namespace skittish {

/// Each operator checks all of its input before it changes anything.
class World::InputTaker {
  public:
    InputTaker(World& world, const input::Any& input)
        : world_(&world), state_(&world.state_), input_(&input) {}

    void operator()(const input::Set& set) const {
        const auto origin =
            std::make_shared<xml::Origin>(xml::Origin{"", excerpt(set.path + '=' + set.value)});
        world_->change({set.path, set.value, {origin, 0}});
        remember();
    }

    void operator()(const input::Place& place) const {
        const std::vector<Species>& known = state_->settings.conditions().species;
        const auto species = index_of(std::views::transform(known, &Species::name), place.species);
        if (!species)
            throw InputError(
                fmt::format("this world has no species called {}", excerpt(place.species)));
        if (world_->placed().size() >= limits::placed_animals || state_->next_id >= limits::animals)
            throw InputError(
                fmt::format("no more animals can be placed in this world: it takes {} in all, even "
                            "if some are removed",
                            limits::placed_animals));
        const Vec2 where = in_field(place.where);
        const AnimalId id = state_->next_id++;
        state_->reach.include(known, static_cast<std::uint8_t>(*species), Mover::script, 1);
        state_->scripted.paths[id] = nullptr;
        remember();
        if (world_->bands_.at(where.y) != world_->bands_.own()) return;
        const Slot slot = state_->herd.add({&id, 1});
        give_birth(world_->context(), state_->herd, slot,
                   {static_cast<std::uint8_t>(*species), Mover::script, where,
                    state_->land->terrain.height_at(where), unit(Vec2{} - where, {1, 0})});
        const NewBrain brains(state_->herd);
        brains[col::born_with][slot] = no_brain;
        start_brain(*state_, brains, slot, no_brain);
    }

    void operator()(const input::Drag& drag) const {
        require_known(drag.animals);
        const Vec2 hand = in_field(drag.where);
        ScriptedAnimals& scripted = state_->scripted;
        for (const AnimalId id : drag.animals) {
            scripted.held[id] = hand;
            if (scripted.paths.contains(id)) scripted.paths[id] = nullptr;
        }
    }

    void operator()(const input::Release& release) const {
        require_known(release.animals);
        for (const AnimalId id : release.animals) state_->scripted.held.erase(id);
        const Teleporting herd(state_->herd);
        for_each_owned(release.animals, [&](Slot slot) {
            if (herd[col::mover][slot] == Mover::script) return;
            teleport(herd, slot,
                     state_->land->barriers.pushed_out(herd[col::position][slot],
                                                       herd[col::radius_m][slot]),
                     {});
            herd[col::vz][slot] = 0;
        });
    }

    void operator()(const input::Pose& pose) const {
        require_known({&pose.animal, 1});
        const Teleporting herd(state_->herd);
        for_each_owned({&pose.animal, 1}, [&](Slot slot) {
            teleport(herd, slot, pose.position, pose.velocity);
            herd[col::heading].set(slot, unit(pose.velocity, herd[col::heading][slot]));
        });
    }

    void operator()(const input::Remove& remove) const {
        require_known(remove.animals);
        const auto is_own = [this](AnimalId id) {
            return id < world_->model().animals || !state_->scripted.paths.contains(id);
        };
        if (std::ranges::any_of(remove.animals, is_own))
            throw InputError("only an animal that was placed can be removed");
        for_each_owned(remove.animals, [&](Slot slot) {
            remove_animal(state_->herd, world_->workspace_.census, slot);
        });
        // A checkpoint leaves them out, so nothing may find them by id from now on.
        regroup_slots(state_->herd);
        remember();
    }

    /// A module takes this.
    void operator()(const input::StartDeed& start) const {
        require_known(start.animals);
        if (!state_->has_had<input::StartDeed>()) {
            remember();
            world_->reschedule();
        }
        world_->schedule_->give(world_->scene(), *input_);
    }

    void operator()(const input::GiveBrain& give) const {
        require_brains(give.animals);
        Settings& settings = state_->settings;
        const std::size_t known = settings.brains().size();
        const std::uint16_t given = give.program ? settings.adopt(*give.program) : no_brain;
        if (settings.brains().size() > known) world_->reschedule();
        remember();
        const NewBrain herd(state_->herd);
        for_each_owned(give.animals, [&](Slot slot) {
            const std::uint16_t before = herd[col::brain][slot];
            const std::uint16_t after = give.program ? given : herd[col::born_with][slot];
            if (before == outside_brain || settings.brains()[before] != settings.brains()[after])
                start_brain(*state_, herd, slot, after);
            herd[col::brain][slot] = after;
        });
        world_->workspace_.census.note_new_brains();
    }

    void operator()(const input::HandOutside& hand) const {
        require_brains(hand.animals);
        const bool is_first = !state_->has_had<input::HandOutside>();
        remember();
        if (is_first) world_->reschedule();
        for_each_owned(hand.animals,
                       [&](Slot slot) { start_brain(*state_, state_->herd, slot, outside_brain); });
        hand_over_families(hand.animals);
        world_->workspace_.census.note_new_brains();
    }

    void operator()(const input::Late& late) const {
        require_brains(late.animals);
        const View<Writes<col::awake>> herd(state_->herd);
        for_each_owned(late.animals, [&](Slot slot) { herd[col::awake][slot] = 0; });
    }

    void operator()(const input::Intents& intents) const {
        for (const input::Intent& intent : intents.all) require_possible(intent);
        for (const input::Intent& intent : intents.all) {
            for_each_owned({&intent.id, 1}, [&](Slot slot) {
                const View<Writes<col::choice, col::course, col::emotions>> herd(state_->herd);
                herd[col::choice][slot] = static_cast<std::uint8_t>(intent.action);
                herd[col::course].set(slot, intent.course);
                for (std::size_t emotion = 0; emotion < intent.emotions.size(); ++emotion)
                    herd[col::emotions][emotion][slot] = intent.emotions[emotion];
            });
        }
    }

    void operator()(const input::Thoughts& thoughts) const {
        if (thoughts.animals.empty()) return;
        const std::size_t count = thoughts.animals.size();
        const std::uint16_t brain = world_->brain_of(thoughts.animals.front());
        const View<Reads<col::brain>, Writes<col::choice, col::brain_state>> herd(state_->herd);
        static thread_local std::vector<Slot> slots;
        slots.clear();
        for_each_owned(thoughts.animals, [&](Slot slot) {
            if (herd[col::brain][slot] == brain && is_program(brain)) slots.push_back(slot);
        });
        if (slots.size() != count)
            throw InputError("these thoughts are not of one program's animals");
        const std::size_t rows = state_->settings.brains()[brain].state_rows;
        if (thoughts.columns.size() < count * (1 + rows * sizeof(float)))
            throw InputError("these thoughts are cut short");
        const std::byte* next = thoughts.columns.data();
        const auto take = [&](auto column) {
            for (const Slot slot : slots)
                std::memcpy(&column[slot], std::exchange(next, next + sizeof(column[0])),
                            sizeof(column[0]));
        };
        take(herd[col::choice]);
        for (std::size_t row = 0; row < rows; ++row) take(herd[col::brain_state][row]);
    }

  private:
    using Teleporting = View<Reads<col::mover, col::radius_m>,
                             Writes<col::position, col::z, col::velocity, col::vz, col::heading>>;

    void teleport(const Teleporting& herd, Slot slot, Vec2 position, Vec2 velocity) const {
        herd[col::position].set(slot, position);
        herd[col::z][slot] = state_->land->terrain.height_at(position);
        herd[col::velocity].set(slot, velocity);
    }

    /// A founder's descendants go outside with it, as those that are born later will.
    void hand_over_families(std::vector<AnimalId> founders) const {
        if (!world_->model().has_births) return;
        std::ranges::sort(founders);
        const NewBrain herd(state_->herd);
        for (const Slot slot : herd.by_id({world_->model().animals, no_animal})) {
            if (is_program(herd[col::brain][slot]) &&
                std::ranges::binary_search(founders, world_->family_of(herd.id(slot))))
                start_brain(*state_, herd, slot, outside_brain);
        }
    }

    [[nodiscard]] Vec2 in_field(Vec2 place) const {
        if (!std::isfinite(place.x + place.y))
            throw InputError("expected a place that is a number");
        return state_->land->barriers.bounds().grown(-0.5F).nearest(place);
    }

    void for_each_owned(std::span<const AnimalId> ids, const auto& visit) const {
        for (const AnimalId id : ids) {
            if (const Slot slot = state_->herd.slot_of(id); slot < state_->herd.owned())
                visit(slot);
        }
    }

    void require_known(std::span<const AnimalId> ids) const {
        for (const AnimalId id : ids) {
            if (id >= state_->next_id) throw InputError(fmt::format("there is no animal {}", id));
        }
    }

    void require_brains(std::span<const AnimalId> ids) const {
        require_known(ids);
        for (const AnimalId id : ids) {
            if (state_->scripted.paths.contains(id))
                throw InputError(fmt::format("animal {} has no brain", id));
        }
    }

    void require_possible(const input::Intent& intent) const {
        require_brains({&intent.id, 1});
        const bool elsewhere = state_->herd.slot_of(intent.id) >= state_->herd.owned();
        const bool possible =
            (elsewhere || world_->brain_of(intent.id) == outside_brain) &&
            intent.action != Action::dead && index(intent.action) < action_names.size() &&
            length(intent.course) <= 1.001F * input::fastest_m_per_s &&
            intent.emotions.size() == state_->settings.emotions().size() &&
            std::ranges::all_of(
                intent.emotions, [](float level) { return level >= 0 && level <= 1; });
        if (!possible)
            throw InputError(fmt::format("at tick {}, animal {} has an impossible intent",
                                         state_->tick, intent.id));
    }

    void remember() const { state_->history.push_back({state_->tick, *input_}); }

    World* world_;
    State* state_;
    const input::Any* input_;
};

void World::apply(const input::Any& input) {
    std::visit(InputTaker(*this, input), input);
    take_census();
}

void World::apply(const Input& record) {
    if (const auto input = input_in(record, settings().emotions().size())) apply(*input);
}

}  // namespace skittish
