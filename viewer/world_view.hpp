#pragma once

#include "viewer/animals/herd_node.hpp"
#include "viewer/scene/ground.hpp"

namespace skittish::viewer {

/// All that is known of the world for one picture.
struct WorldView {
    // NOLINTBEGIN(*-avoid-const-or-ref-data-members): a bundle of arguments, never stored
    const Model& scenario;
    const Settings& settings;  ///< the latest known
    const Ground& ground;
    const HerdNode& herd;
    const std::vector<std::uint8_t>& species;
    // NOLINTEND(*-avoid-const-or-ref-data-members)
    FramePair moment;
    Feed::Status status;
    const World* detail = nullptr;  ///< null if it is not needed, or has not come yet

    [[nodiscard]] const Conditions& conditions() const { return settings.conditions(); }
    [[nodiscard]] AnimalId count() const { return static_cast<AnimalId>(herd.count()); }
    [[nodiscard]] bool present(AnimalId id) const { return id < count() && herd.present(id); }

    [[nodiscard]] const Species& species_of(AnimalId id) const {
        return conditions().species[species[id]];
    }
    [[nodiscard]] bool hunts(AnimalId id) const { return species_of(id).diet == Diet::meat; }
    [[nodiscard]] Vec2 place(AnimalId id) const { return in_plan(herd.position(id)); }
    [[nodiscard]] std::int32_t value(Frame::Column column, AnimalId id) const {
        const bool late = moment.blend >= 0.5F || id >= moment.before->size();
        return (*(late ? moment.after : moment.before))[column][id];
    }
    [[nodiscard]] Action action(AnimalId id) const;
    [[nodiscard]] bool alive(AnimalId id) const {
        return present(id) && action(id) != Action::dead;
    }
    [[nodiscard]] float fear(AnimalId id) const {
        return static_cast<float>(value(Frame::Column::fear, id)) / 1000;
    }
    /// "sheep 7"
    [[nodiscard]] std::string name(AnimalId id) const {
        return species_of(id).name + " " + std::to_string(id);
    }

    /// The species that the scenario has most of.
    [[nodiscard]] std::uint8_t main_species() const;
    /// At most `most` of the living, nearest to `point` first.
    [[nodiscard]] std::vector<AnimalId> nearest(Vec2 point, std::size_t most) const;
};

}  // namespace skittish::viewer
