#pragma once

#include "common/checkpoint.hpp"
#include "world/modules/swarms/leader.hpp"
#include "world/modules/swarms/pilot.hpp"
#include "world/scenario/settings.hpp"

/// Animals that fly together, after Law, "Emotion in Flocking". docs/moods.md has the rules.
namespace skittish::col {

/// The parts of a Flier.
inline constexpr Of<"flier.course", Vec2> flier_course{"", bounds::within(1e4), lasting};
inline constexpr Of<"flier.climb", float> flier_climb{"", bounds::within(1e4), lasting};
inline constexpr Of<"flier.hop", float> flier_hop_m_per_s{"m/s", bounds::within(1e4), lasting};
inline constexpr Of<"flier.stamina", float> flier_stamina_m{"m", bounds::within(1e4), lasting};

}  // namespace skittish::col

namespace skittish::flight {

/// What each <swarm> says, in file order. It is in Settings::modules.
struct AllOrders {
    std::vector<Orders> all;
};

inline std::span<const Orders> orders_in(const Settings& settings) {
    const auto* const orders = settings.modules().find<AllOrders>();
    return orders != nullptr ? orders->all : std::span<const Orders>();
}

using Feeling = View<Emotions, Reads<col::alive>>;
using Swarming = View<
    Flying, Reads<col::species, col::alive, col::goal_place, col::goal_z, col::goal_radius_m>,
    Writes<col::position, col::z, col::velocity, col::vz, col::heading, col::posture, col::falling,
           col::flier_course, col::flier_climb, col::flier_hop_m_per_s, col::flier_stamina_m>>;

/// What the members of one swarm share. Every band works it out alike, from all the members.
class Swarm {
  public:
    /// Puts the animals, which must have been born, in the air round the leader.
    Swarm(const Context& context, const Orders& orders, const Swarming& herd, Span ids);

    /// Takes the mood of its orders or of its emotions, as they were at the start of the tick.
    void feel(const Orders& orders, const Feeling& herd);
    /// One tick.
    void fly(const Context& context, const Orders& orders, const Swarming& herd);

    [[nodiscard]] Span ids() const { return ids_; }
    [[nodiscard]] const MoodBlend& blend() const { return blend_; }
    [[nodiscard]] Vec3 leader() const { return leader_.place; }

    void save(Chunk& chunk) const;
    void restore(const Chunk& chunk);

  private:
    [[nodiscard]] std::vector<Slot> living_in(const Feeling& herd) const;
    void watch_leader(const Orders& orders, const Swarming& herd, std::span<const Slot> living);

    using Arrays = std::map<std::string_view, std::vector<double>>;
    /// Calls `visit(part, numbers...)` on all of the lasting state.
    static void lasting_state(auto& swarm, const auto& visit);
    [[nodiscard]] Arrays arrays() const;
    [[nodiscard]] std::string array_name(std::string_view part) const;

    Span ids_;
    MoodBlend blend_;
    Leader leader_;
    std::uint8_t dashing_ = 0;  ///< a frightened swarm huddles, then dashes after the leader
};

/// One for each of AllOrders, in State::modules.
struct Swarms {
    std::vector<Swarm> all;

    void save(Chunk& chunk) const {
        for (const Swarm& swarm : all) {
            if (swarm.ids().size() > 0) swarm.save(chunk);
        }
    }
    void restore(const Chunk& chunk) {
        for (Swarm& swarm : all) {
            if (swarm.ids().size() > 0) swarm.restore(chunk);
        }
    }
};

/// The swarm that has these orders, in State::modules. Null if it has no animals.
inline const Swarm* swarm_in(const Bag& modules, std::size_t orders) {
    const auto* const swarms = modules.find<Swarms>();
    return swarms != nullptr && swarms->all.at(orders).ids().size() > 0 ? &swarms->all[orders]
                                                                        : nullptr;
}

}  // namespace skittish::flight
