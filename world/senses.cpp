#include "world/senses.hpp"

#include "body/senses/landmarks.hpp"
#include "common/maths/portable.hpp"
#include "world/module.hpp"

namespace skittish {
namespace {

float one_if(bool so) { return so ? 1 : 0; }

using Sighted = View<Reads<col::species, col::position, col::velocity, col::prey, col::carcass>>;

/// This is 1 at no distance, and falls to 0 at the limit of sight.
float nearness_of(AnimalId seen, const Context& context, const Sighted& herd, Slot slot) {
    const Slot other = herd.slot_of(seen);
    const float sight_m =
        herd.own(context.conditions.species[herd[col::species][slot]].sight_m, slot);
    if (other == no_slot || sight_m <= 0) return 0;
    return std::max(1 - length(herd[col::position][other] - herd[col::position][slot]) / sight_m,
                    0.0F);
}

float gaining_on_prey(const Sighted& herd, Slot slot) {
    const Slot prey = herd.slot_of(herd[col::prey][slot]);
    if (prey == no_slot) return 0;
    const Vec2 toward = unit(herd[col::position][prey] - herd[col::position][slot]);
    return std::clamp(dot(herd[col::velocity][slot] - herd[col::velocity][prey], toward), 0.0F,
                      1.0F);
}

void add_senses_of_others(Senses& senses) {
    senses.report<col::flight_zone>("flight-zone");
    senses.add("predator", [](const View<Reads<col::flight_zone>>& herd, Slot slot) {
        return one_if(herd[col::flight_zone][slot] > 0);
    });
    senses.add_quantity(
        "companions", [](const View<Reads<col::alive, col::flockmates>>& herd, Slot slot) {
            return std::min<float>(herd[col::flockmates][slot], herd[col::alive][slot]);
        });
    senses.add("flock-afar", [](const View<Reads<col::lure>>& herd, Slot slot) {
        return std::min(length(herd[col::lure][slot]), 1.0F);
    });
    senses.report<col::crowding>("crowding");
    senses.add("prey", [](const Context& context, const Sighted& herd, Slot slot) {
        return nearness_of(herd[col::prey][slot], context, herd, slot);
    });
    senses.add("carcass", [](const Context& context, const Sighted& herd, Slot slot) {
        return nearness_of(herd[col::carcass][slot], context, herd, slot);
    });
    senses.add("gaining", gaining_on_prey);
    for (std::size_t odour = 0; odour < pheromone_count; ++odour)
        senses.report<col::scents>(std::string(odour_names.at(odour)) + "-scent", odour);
}

void add_senses_of_the_ground(Senses& senses) {
    senses.report<col::water_scent>("water-scent");
    senses.report<col::food_scent>("food-scent");
    senses.report<col::water_known>("water-known");
    senses.report<col::food_at_mouth>("food-at-mouth");
    senses.report<col::water_at_mouth>("water-at-mouth");
    senses.report<col::goal_due>("goal");
    senses.report<col::no_route>("no-route");
}

void add_senses_of_itself(Senses& senses) {
    using Posed = View<Reads<col::posture>>;
    senses.report<col::chewing>("chewing");
    senses.add("swallowing", [](const Posed& herd, Slot slot) {
        return one_if(herd[col::posture][slot] == Posture::drinking);
    });
    senses.report<col::fullness>("fullness");
    senses.report<col::running>("running");
    senses.add("roaming", [](const View<Reads<col::action>>& herd, Slot slot) {
        return one_if(herd[col::action][slot] == Action::wander);
    });
    senses.add("resting", [](const Posed& herd, Slot slot) {
        return one_if(herd[col::posture][slot] == Posture::lying);
    });
    senses.report<col::boldness>("boldness");
    senses.report<col::strength>("strength");
    senses.report<col::illness>("illness");
}

void add_stimuli(Senses& senses) {
    for (std::size_t i = 0; i < stimulus_count; ++i) {
        senses.add_quantity(
            stimulus_sense(i, Aspect::who), [i](const View<Reads<col::noticed>>& herd, Slot slot) {
                return herd[col::noticed].has(i) ? label_of(herd[col::noticed][i][slot]) : 0;
            });
        senses.report<col::noticed_look>(stimulus_sense(i, Aspect::look), i);
        senses.report<col::noticed_deed>(stimulus_sense(i, Aspect::deed), i);
        senses.report<col::noticed_near>(stimulus_sense(i, Aspect::near), i);
        senses.report<col::on_route>(stimulus_sense(i, Aspect::on_route), i);
    }
}

/// What a brain needs in order to steer for itself, in metres and degrees.
void add_senses_of_place(Senses& senses) {
    using Placed = View<Reads<col::position, col::heading, col::velocity, col::species>>;
    senses.add_quantity("x",
                        [](const Placed& herd, Slot slot) { return herd[col::position].x[slot]; });
    senses.add_quantity("y",
                        [](const Placed& herd, Slot slot) { return herd[col::position].y[slot]; });
    senses.report<col::z>("z");
    senses.add_quantity("heading", [](const Placed& herd, Slot slot) {
        return degrees_of(herd[col::heading][slot]);
    });
    senses.add_quantity(
        "speed", [](const Placed& herd, Slot slot) { return length(herd[col::velocity][slot]); });
    senses.add_quantity(
        "species", [](const Placed& herd, Slot slot) -> float { return herd[col::species][slot]; });
    senses.add_landmark("prey", place_of_prey);
    senses.add_landmark("predator", place_of_predator);
    senses.add_landmark("carcass", place_of_carcass);
    senses.add_landmark("water", place_of_water);
    senses.add_landmark("flock", place_of_flock);
    senses.add_landmark("barrier", place_of_barrier);
}

}  // namespace

float degrees_of(Vec2 direction) {
    const auto degrees =
        static_cast<float>(portable::degrees(portable::atan2(direction.y, direction.x)));
    return degrees >= 0 ? degrees : std::fmod(degrees + 360, 360.0F);
}

float Senses::distance_to(std::optional<Vec2> place, const Facing& herd, Slot slot) {
    return place ? length(*place - herd[col::position][slot])
                 : std::numeric_limits<float>::infinity();
}

float Senses::bearing_of(std::optional<Vec2> place, const Facing& herd, Slot slot) {
    const Vec2 eye = herd[col::position][slot];
    return degrees_of(unit(place.value_or(eye) - eye, herd[col::heading][slot]));
}

void Senses::keep(std::string name, Sense sense) {
    views_.emplace_back(*names_.emplace_back(std::make_unique<const std::string>(std::move(name))));
    if (!numbers_.emplace(views_.back(), senses_.size()).second)
        throw std::logic_error("two senses are called " + *names_.back());
    senses_.push_back(std::move(sense));
}

const Senses& all_senses() {
    static const Senses all = [] {
        Senses senses;
        add_senses_of_others(senses);
        add_senses_of_the_ground(senses);
        add_senses_of_itself(senses);
        add_stimuli(senses);
        add_senses_of_place(senses);
        for (const Module* const module : all_modules()) {
            if (module->add_senses != nullptr) module->add_senses(senses);
        }
        return senses;
    }();
    return all;
}

std::span<const std::string_view> sense_names() { return all_senses().names(); }

SenseValues sense_values(const Scene& scene) {
    return {[&scene](std::span<const std::size_t> senses, const Cohort& cohort, float* room,
                     const float** values) {
        const Senses& all = all_senses();
        for (std::size_t i = 0; i < senses.size(); ++i)
            values[i] = all[senses[i]].read_finite(scene, {cohort.begin, cohort.end},
                                                   room + i * Cohort::largest);
    }};
}

}  // namespace skittish
