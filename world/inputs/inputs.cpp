// How a world takes what comes from outside it.
#include <fmt/core.h>

#include "brain/files/format.hpp"
#include "common/limits.hpp"
#include "common/text.hpp"
#include "world/inputs/intents.hpp"
#include "world/inputs/interventions.hpp"
#include "world/world.hpp"

namespace skittish {

void World::apply(const Input& input) {
    for (const AnimalId id : input.animals) {
        if (id >= herd_.size()) throw InputError(fmt::format("there is no animal {}", id));
        if (input.is_of_brains() && minds_.born_with(id) == Minds::no_brain)
            throw InputError(fmt::format("animal {} has no brain", id));
    }
    std::string_view text = input.text;
    if (input.kind == Input::late) {
        for (const AnimalId id : input.animals) minds_.awake[id] = 0;
    } else if (input.kind == Input::intents) {
        take_intents(input);
    } else if (input.kind == Input::drag) {
        const Vec2 hand =
            scenario_->land.barriers.bounds().grown(-0.5F).nearest(intervention::take_point(text));
        for (const AnimalId id : input.animals) puppets_.hold(id, hand);
    } else if (input.kind == Input::deed) {
        start_deed(input);
    } else if (input.kind == Input::release) {
        for (const AnimalId id : input.animals) let_go(id);
    } else if (!input.is_of_the_clock()) {
        reshape(input);
        history_.push_back(input);
    }
}

void World::take_intents(const Input& input) {
    for (const Intent& intent : intents_of(*this, input)) {
        minds_.choice[intent.id] = static_cast<std::uint8_t>(intent.action);
        herd_.course.set(intent.id, intent.course);
        for (std::size_t emotion = 0; emotion < intent.emotions.size(); ++emotion)
            herd_.emotions[emotion][intent.id] = intent.emotions[emotion];
    }
}

void World::reshape(const Input& input) {
    std::string_view text = input.text;
    if (input.kind == Input::brain) {
        const std::uint16_t program =
            text.empty() ? 0 : minds_.adopt(brain::from_xml(text, "an uploaded brain"));
        for (const AnimalId id : input.animals)
            minds_.transplant(id, text.empty() ? minds_.born_with(id) : program);
    } else if (input.kind == Input::outside) {
        for (const AnimalId id : input.animals) minds_.hand_outside(id);
    } else if (input.kind == Input::set) {
        const std::size_t equals = text.find('=');
        const auto origin = std::make_shared<xml::Origin>(xml::Origin{"", excerpt(text)});
        change({text.substr(0, equals),
                equals == std::string_view::npos ? "" : std::string(text.substr(equals + 1)),
                {origin, 0}});
    } else if (input.kind == Input::place) {
        const Vec2 where = intervention::take_point(text);
        place(text, where);
    } else if (input.kind == Input::remove) {
        if (std::ranges::any_of(input.animals,
                                [this](AnimalId id) { return id < scenario_->animals; })) {
            throw InputError("only an animal that was placed can be removed");
        }
        for (const AnimalId id : input.animals) herd_.remove(id);
    } else {
        throw InputError(
            fmt::format("\"{}\" is no kind of input that this version knows", excerpt(input.kind)));
    }
}

void World::change(const xml::Assignment& assignment) {
    settings_.set(assignment);
    minds_.retune(settings_.brains());
    wayfinder_.start_again(herd_);
    if (settings_.conditions().gates == land_->gates) return;
    const auto changed = std::make_shared<Landscape>(*land_);
    changed->hang(settings_.conditions().gates);
    land_ = changed;
}

void World::start_deed(const Input& input) {
    const auto which = index_of(keepers_deed_names, input.text);
    if (!which)
        throw InputError("no such deed: " + expected_one_of(input.text, keepers_deed_names));
    for (const AnimalId id : input.animals)
        std::tie(herd_.bodies.deed[id], herd_.bodies.deed_left_s[id]) = keepers_deeds.at(*which);
}

void World::place(std::string_view name, Vec2 where) {
    const std::vector<Species>& known = settings_.conditions().species;
    const auto species = index_of(std::views::transform(known, &Species::name), name);
    if (!species)
        throw InputError(fmt::format("this world has no species called {}", excerpt(name)));
    if (herd_.size() >= std::min(scenario_->animals + limits::placed_animals, limits::animals)) {
        throw InputError("no more animals can be placed in this world");
    }
    where = scenario_->land.barriers.bounds().grown(-0.5F).nearest(where);
    const AnimalId id = herd_.add(static_cast<std::uint8_t>(*species), true, 1);
    minds_.add(Minds::no_brain, 1);
    herd_.give_birth(context(), id, where, scenario_->land.terrain.height_at(where),
                     unit(Vec2{} - where, {1, 0}));
    herd_.action[id] = Action::rest;
    puppets_.add_script(id, nullptr);
}

void World::let_go(AnimalId id) {
    puppets_.release(id);
    if (puppets_.scripts().contains(id)) return;
    Bodies& bodies = herd_.bodies;
    const Vec2 place = land_->barriers.pushed_out(bodies.position[id], bodies.radius_m[id]);
    bodies.position.set(id, place);
    bodies.z[id] = scenario_->land.terrain.height_at(place);
    bodies.velocity.set(id, {});
    bodies.vz[id] = 0;
}

}  // namespace skittish
