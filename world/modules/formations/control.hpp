#pragma once

#include "body/columns.hpp"
#include "common/checkpoint.hpp"
#include "world/model.hpp"
#include "world/modules/formations/formation.hpp"

namespace skittish {

using Forming = View<Reads<col::position, col::z, col::velocity, col::alive, col::radius_m,
                           col::action, col::clearance_m>,
                     Writes<col::goal_due, col::goal_place, col::goal_z, col::goal_radius_m,
                            col::goal_m_per_s, col::separation>>;

/// Takes one herd or swarm through its formations: who has which place, and where that is now.
/// Every band works this out alike, from all the members.
class FormationControl {
  public:
    /// `group` must outlive this.
    FormationControl(const Group& group, std::shared_ptr<const std::vector<Formation>> formations);

    /// Gives each member its goal for this tick. A swarm's formations are `middle_m` high unless
    /// they say.
    void cue(const Context& context, const Forming& herd, float middle_m);

    [[nodiscard]] const Group& group() const { return *group_; }
    /// Null between formations.
    [[nodiscard]] const Formation* formation_at(const Context& context) const;
    /// Where each member is due, from the first. Empty between formations.
    [[nodiscard]] std::span<const flight::Vec3> goals() const { return goals_; }

    void save(Chunk& chunk) const;
    void restore(const Chunk& chunk);

  private:
    [[nodiscard]] flight::Vec3 place(std::uint32_t number) const;
    [[nodiscard]] flight::Vec3 body(const Forming& herd, std::uint32_t member) const;
    [[nodiscard]] bool is_astray(const Forming& herd, std::uint32_t member) const;
    void share_out(const Forming& herd, std::span<const std::uint32_t> members);
    void begin(const Forming& herd);
    void rally(const Forming& herd);
    void trade_places(const Context& context, const Forming& herd);
    void direct(const Context& context, const Forming& herd) const;

    const Group* group_;
    std::shared_ptr<const std::vector<Formation>> formations_;

    std::uint32_t begun_ = 0;    ///< the formation that places were last shared out for, from 1
    std::uint32_t fleeing_ = 0;  ///< at the last count
    std::vector<std::uint32_t> places_;  ///< each member's index in Formation::places
    std::vector<flight::Vec3> starts_;   ///< where each was as the formation began

    // The rest is worked out again each tick.
    std::vector<Slot> slots_;
    const Formation* formation_ = nullptr;
    float height_m_ = 0;
    std::vector<flight::Vec3> goals_;
};

/// One for each group that has formations, in State::modules.
struct FormationControls {
    std::vector<FormationControl> all;

    void save(Chunk& chunk) const {
        for (const FormationControl& control : all) control.save(chunk);
    }
    void restore(const Chunk& chunk) {
        for (FormationControl& control : all) control.restore(chunk);
    }
};

}  // namespace skittish
