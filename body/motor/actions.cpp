#include "body/motor/errands.hpp"
#include "body/motor/grazing.hpp"
#include "body/motor/herding.hpp"
#include "body/motor/motor.hpp"
#include "body/motor/whim.hpp"
#include "body/senses/senses.hpp"
#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"

namespace skittish {
namespace {

/// More than any animal's top speed, to which steering then cuts it.
constexpr float flat_out_m_per_s = 1e3F;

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
            case Action::travel: return errands().travel();
            case Action::approach: return errands().approach();
            case Action::avoid: return errands().avoid();
            case Action::huddle: return errands().huddle();
            case Action::steer: return steer();
            case Action::dead: return {Posture::dead};
            default: return {};
        }
    }

  private:
    [[nodiscard]] bool senses(Sense sense) const { return herd_->sense(sense)[id_] > 0; }
    [[nodiscard]] float walk_m_per_s() const {
        return species_->motion.walk_m_per_s * bodies_->pace[id_];
    }

    [[nodiscard]] Posture moving_posture() const { return gait_of(*herd_, id_); }
    [[nodiscard]] Errands errands() const { return {*context_, *herd_, *species_, id_}; }

    Urge steer() {
        const auto& motion = species_->motion;
        bodies_->turn_per_s[id_] = herd_->wish(Wish::turn)[id_] *
                                   static_cast<float>(portable::radians(motion.turn_degrees_per_s));
        const float speed_m_per_s = herd_->wish(Wish::forward)[id_] * motion.top_m_per_s.weight;
        return {moving_posture(), bodies_->heading[id_] * speed_m_per_s, false, 0};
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

    Urge drink() {
        if (senses(Sense::water_at_mouth)) return {Posture::drinking};
        if (context_->land.ponds.empty()) return context_->rules().grazing ? wander() : idle();
        return errands().go_to_water();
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
        return errands().make_for(place, 2 * walk_m_per_s(),
                                  length(place - bodies_->position[id_]));
    }

    const Context* context_;
    Herd* herd_;
    Bodies* bodies_;
    const Species* species_;
    float dt_s_;
    AnimalId id_ = 0;
};

}  // namespace

void perform_actions(const Context& context, Herd& herd, const Cohort& cohort,
                     const Species& species) {
    Actor actor(context, herd, species);
    for (AnimalId id = cohort.begin; id < cohort.end; ++id) {
        Urge urge = actor.perform(id);
        if (species.jostle.m_per_s.weight > 0 && herd.action[id] == Action::flee) {
            urge.velocity = whim_of(context, id, species.jostle.time_s) *
                            herd.scaled(species.jostle.m_per_s, id);
        }
        herd.bodies.posture[id] = urge.posture;
        herd.plan.velocity.set(id, urge.velocity);
        herd.plan.sociable[id] = urge.sociable ? 1 : 0;
        herd.plan.range_m[id] = urge.range_m;
    }
}

}  // namespace skittish
