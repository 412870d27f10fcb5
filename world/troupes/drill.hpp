#pragma once

#include "body/herd.hpp"
#include "world/scenario/scenario.hpp"

namespace skittish {

/// Takes one herd or swarm through its formations: who has which place, and where that is now.
class Drill {
  public:
    /// `group` must outlive this.
    Drill(const Group& group, AnimalId first);

    /// Gives each member its goal for this tick. A swarm's formations are `middle_m` high unless
    /// they say.
    void cue(const Context& context, Herd& herd, float middle_m);

    /// Null between formations.
    [[nodiscard]] const Formation* formation_at(const Context& context) const;
    /// Where each member is due, from the first. Empty between formations.
    [[nodiscard]] std::span<const flight::Vec3> goals() const { return goals_; }

    void save(Checkpoint& checkpoint) const;
    void restore(const Checkpoint& checkpoint);

  private:
    [[nodiscard]] flight::Vec3 place(std::uint32_t slot) const;
    [[nodiscard]] flight::Vec3 body(const Herd& herd, std::uint32_t member) const;
    [[nodiscard]] bool is_astray(const Herd& herd, std::uint32_t member) const;
    void share_out(const Herd& herd, std::span<const std::uint32_t> members);
    void begin(const Herd& herd);
    void rally(const Herd& herd);
    void trade_places(const Context& context, const Herd& herd);
    void direct_walkers(const Context& context, Herd& herd) const;

    const Group* group_;
    AnimalId first_;

    std::uint32_t begun_ = 0;    ///< the formation that places were last shared out for, from 1
    std::uint32_t fleeing_ = 0;  ///< at the last count
    std::vector<std::uint32_t> slots_;  ///< each member's index in Formation::places
    std::vector<flight::Vec3> starts_;  ///< where each was as the formation began

    // The rest is worked out again each tick.
    const Formation* formation_ = nullptr;
    float height_m_ = 0;
    std::vector<flight::Vec3> goals_;
};

}  // namespace skittish
