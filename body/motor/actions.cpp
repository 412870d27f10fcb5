#include "body/motor/actions.hpp"

#include "body/motor/herding.hpp"
#include "body/senses/senses.hpp"
#include "common/maths/portable.hpp"

namespace skittish {
namespace {

/// More than any animal's top speed, to which steering then cuts it.
constexpr float flat_out_m_per_s = 1e3F;

/// One animal, for the length of one action.
class Actor {
  public:
    Actor(const Context& context, Herd& herd, const Species& species)
        : context_(&context), herd_(&herd), bodies_(&herd.bodies), species_(&species) {}

    Urge perform(AnimalId id) {
        id_ = id;
        switch (herd_->action[id]) {
            case Action::drink:
                return senses(Sense::water_at_mouth) ? Urge{Posture::drinking}
                                                     : errands().go_to_water();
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
    AnimalId id_ = 0;
};

}  // namespace

Urge perform_action(const Context& context, Herd& herd, const Species& species, AnimalId id) {
    return Actor(context, herd, species).perform(id);
}

}  // namespace skittish
