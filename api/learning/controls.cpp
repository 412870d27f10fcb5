#include "api/learning/controls.hpp"

#include "world/modules/herding/herding.hpp"

namespace skittish::learning {
namespace {

/// A body catches only while it chases, so a hunter lunges by itself at prey that is this near.
constexpr float lunge_m = 2;

}  // namespace

Controls::Controls(const Settings& settings, std::span<const std::string> emotions) {
    for (const std::string& name : emotions)
        emotion_rows_.push_back(emotion_called(name, settings));
}

void Controls::steer(Simulation& simulation, std::span<const AnimalId> ids,
                     std::span<const float> actions) const {
    if (actions.size() != ids.size() * size())
        throw std::logic_error("each animal needs an action");
    std::vector<input::Intent> intents;
    intents.reserve(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
        simulation.require_steerable(ids[i]);
        intents.push_back(
            intent_of(simulation.sensed(), ids[i], actions.subspan(i * size(), size())));
    }
    simulation.intend(std::move(intents));
}

input::Intent Controls::intent_of(const World& world, AnimalId id,
                                  std::span<const float> action) const {
    const View<Reads<col::species, col::position, col::heading, col::pace, col::prey>> herd(
        world.herd());
    const Slot slot = herd.slot_of(id);
    const Species& species = world.settings().conditions().species[herd[col::species][slot]];
    input::Intent intent{
        id, Action::move, {}, std::vector<float>(world.settings().emotions().size())};
    for (std::size_t i = 0; i < emotion_rows_.size(); ++i)
        intent.emotions[emotion_rows_[i]] = std::clamp(action[2 + i], 0.0F, 1.0F);

    const Slot prey = is_hunter(species) ? herd.slot_of(herd[col::prey][slot]) : no_slot;
    if (prey != no_slot &&
        length(herd[col::position][prey] - herd[col::position][slot]) < lunge_m) {
        intent.action = Action::chase;
        return intent;
    }
    float scale = 1;
    for (const auto& [emotion, by] : species.motion.top_m_per_s.scales)
        scale += herd.own(by, slot) * intent.emotions[emotion];
    const float top_m_per_s = std::clamp(
        herd.own(species.motion.top_m_per_s.weight, slot) * scale * herd[col::pace][slot], 0.0F,
        input::fastest_m_per_s);
    const Vec2 shares{std::clamp(action[0], -1.0F, 1.0F), std::clamp(action[1], -1.0F, 1.0F)};
    intent.course = rotated(shares, unit(herd[col::heading][slot])) *
                    (top_m_per_s / std::max(length(shares), 1.0F));
    return intent;
}

bool is_hunter(const Species& species) {
    return species.diet == Diet::meat && species.modules.find<Herding>() == nullptr;
}

}  // namespace skittish::learning
