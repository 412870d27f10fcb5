#include "body/motor/grazing.hpp"
#include "body/motor/herding.hpp"
#include "body/motor/motor.hpp"
#include "body/senses/senses.hpp"
#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"

namespace skittish {
namespace {

constexpr float anywhere_m = 1e6F;
/// More than any animal's top speed, to which steering then cuts it.
constexpr float flat_out_m_per_s = 1e3F;

/// What an action asks of the body this tick.
struct Urge {
    Posture posture = Posture::standing;
    Vec2 velocity;
    bool sociable = false;
    float range_m = anywhere_m;
};

/// One animal, for the length of one action.
class Actor {
  public:
    Actor(const Context& context, Herd& herd, const Species& species)
        : context_(&context),
          herd_(&herd),
          bodies_(&herd.bodies),
          species_(&species),
          dt_s_(context.dt_s()) {}

    Urge perform(AnimalId id) {
        id_ = id;
        const Action action = herd_->action[id];
        if (action != Action::wander) bodies_->turn_per_s[id] = 0;
        switch (action) {
            case Action::graze: return context_->rules().grazing ? graze() : idle();
            case Action::wander: return context_->rules().grazing ? wander() : idle();
            case Action::ruminate: return context_->rules().grazing ? Urge{Posture::lying} : idle();
            case Action::drink: return drink();
            case Action::flee: return {moving_posture(), {}, true};
            case Action::stalk: return pursue(species_->hunting.stalk_m_per_s * bodies_->pace[id]);
            case Action::chase: return pursue(flat_out_m_per_s);
            case Action::feed: return feed();
            case Action::rest: return {Posture::lying};
            case Action::move: return {moving_posture(), herd_->course[id]};
            case Action::collect:
                return {moving_posture(), collecting_velocity(*context_, *herd_, id)};
            case Action::drive: return {moving_posture(), driving_velocity(*context_, *herd_, id)};
            case Action::dead: return {Posture::dead};
            default: return {};
        }
    }

  private:
    [[nodiscard]] bool senses(Sense sense) const { return herd_->sense(sense)[id_] > 0; }
    [[nodiscard]] float walk_m_per_s() const {
        return species_->motion.walk_m_per_s * bodies_->pace[id_];
    }

    [[nodiscard]] Posture moving_posture() const {
        if (senses(Sense::running)) return Posture::running;
        return length_squared(bodies_->velocity[id_]) > square(0.1F) ? Posture::walking
                                                                     : Posture::standing;
    }

    /// With grazing off, an animal moves only as its flockmates move it.
    Urge idle() {
        bodies_->turn_per_s[id_] = 0;
        return {moving_posture(), {}, true};
    }

    Urge graze() {
        const auto& grazing = species_->grazing;
        Posture state = bodies_->posture[id_];
        float& left_s = bodies_->posture_left_s[id_];
        const bool bare = !senses(Sense::food_at_mouth);
        left_s -= dt_s_;
        if (!is_grazing_state(state) || (state == Posture::eating && bare)) left_s = 0;
        if (left_s <= 0) {
            const std::array<float, 4> chance =
                draw(context_->seed, Purpose::grazing, id_, context_->tick);
            state = next_grazing_state(state, chance[0]);
            // Klinokinesis: where there is nothing to eat, the animal moves on.
            if (bare && state == Posture::lowering_head) state = Posture::walking;
            if (bare && state == Posture::eating) state = Posture::raising_head;
            left_s += grazing.dwell_s.at(index(state)) * (0.5F + chance[1]);
        }
        if (state == Posture::walking)
            return {state, bodies_->heading[id_] * (grazing.step_m_per_s * bodies_->pace[id_]),
                    true};
        if (state == Posture::turning_left || state == Posture::turning_right) {
            const auto rate = static_cast<float>(portable::radians(grazing.turn_degrees_per_s));
            bodies_->turn_per_s[id_] = state == Posture::turning_left ? rate : -rate;
        }
        return {state};
    }

    /// A walk whose curve changes every few seconds.
    Urge wander() {
        constexpr float sharpest_per_s = 0.5F;
        constexpr float mean_leg_s = 3;
        float& left_s = bodies_->posture_left_s[id_];
        left_s -= dt_s_;
        if (left_s <= 0) {
            const std::array<float, 4> chance =
                draw(context_->seed, Purpose::wandering, id_, context_->tick);
            bodies_->turn_per_s[id_] = sharpest_per_s * either_way(chance[0]);
            left_s += mean_leg_s * (0.5F + chance[1]);
        }
        return {Posture::walking, bodies_->heading[id_] * walk_m_per_s(), true};
    }

    /// Makes for `place`, slowing over the last of `range_m`.
    [[nodiscard]] Urge approach(Vec2 place, float speed_m_per_s, float range_m) const {
        const float arriving_m_per_s = 0.3F + range_m / (1 + 2 * species_->motion.lag_s);
        return {moving_posture(),
                unit(place - bodies_->position[id_]) * std::min(speed_m_per_s, arriving_m_per_s),
                false, range_m};
    }

    Urge drink() {
        if (senses(Sense::water_at_mouth)) return {Posture::drinking};
        if (context_->land.ponds.empty()) return context_->rules().grazing ? wander() : idle();
        const Barrier& pond = context_->land.ponds.at(static_cast<std::size_t>(bodies_->pond[id_]));
        const float to_shore_m =
            length(pond.a - bodies_->position[id_]) - pond.radius_m - bodies_->radius_m[id_];
        return approach(pond.a, 1.5F * walk_m_per_s(),
                        std::max(to_shore_m - mouth_reach_m / 2, 0.0F));
    }

    Urge pursue(float speed_m_per_s) {
        const AnimalId prey = herd_->around.prey[id_];
        if (prey == no_animal) return {};
        const Vec2 offset = bodies_->position[prey] - bodies_->position[id_];
        const float distance_m = length(offset);
        // Aims where the prey will be, but no more than a second ahead.
        const float lead_s =
            std::min(distance_m / std::max(species_->motion.top_m_per_s.weight, 0.1F), 1.0F);
        return {moving_posture(), unit(offset + bodies_->velocity[prey] * lead_s) * speed_m_per_s,
                false, distance_m};
    }

    Urge feed() {
        const AnimalId carcass = herd_->around.carcass[id_];
        if (carcass == no_animal) return {};
        if (senses(Sense::food_at_mouth)) return {Posture::eating};
        const Vec2 place = bodies_->position[carcass];
        return approach(place, 2 * walk_m_per_s(), length(place - bodies_->position[id_]));
    }

    const Context* context_;
    Herd* herd_;
    Bodies* bodies_;
    const Species* species_;
    float dt_s_;
    AnimalId id_ = 0;
};

/// Smooth noise of unit variance in each direction: random values `time_s` apart, blended so that
/// their variance is kept. It needs no state, and is the same at any tick rate.
Vec2 whim_of(const Context& context, AnimalId id, float time_s) {
    const auto at_knot = [&](double knot) {
        const std::array<float, 4> chance =
            draw(context.seed, Purpose::jostle, id, static_cast<std::uint32_t>(knot));
        return Vec2{chance[0] - chance[1], chance[2] - chance[3]} * std::sqrt(6.0F);
    };
    // Animals are out of step, or they would all change their minds at once.
    const double knots = context.time_s() / time_s + id * std::numbers::phi;
    const auto along = static_cast<float>(knots - std::floor(knots));
    return (at_knot(knots) * (1 - along) + at_knot(knots + 1) * along) *
           (1 / std::sqrt(square(1 - along) + square(along)));
}

float scaled_by_emotion(const Factor& factor, const Herd& herd, AnimalId id) {
    float scale = 1;
    for (const auto& [emotion, by] : factor.scales) scale += by * herd.emotions[emotion][id];
    return factor.weight * std::max(scale, 0.0F);
}

}  // namespace

void perform_actions(const Context& context, Herd& herd, const Cohort& cohort,
                     const Species& species) {
    Actor actor(context, herd, species);
    for (AnimalId id = cohort.begin; id < cohort.end; ++id) {
        Urge urge = actor.perform(id);
        if (species.jostle.m_per_s.weight > 0 && herd.action[id] == Action::flee) {
            urge.velocity = whim_of(context, id, species.jostle.time_s) *
                            scaled_by_emotion(species.jostle.m_per_s, herd, id);
        }
        herd.bodies.posture[id] = urge.posture;
        herd.plan.velocity.set(id, urge.velocity);
        herd.plan.sociable[id] = urge.sociable ? 1 : 0;
        herd.plan.range_m[id] = urge.range_m;
    }
}

}  // namespace skittish
