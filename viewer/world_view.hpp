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
    // NOLINTEND(*-avoid-const-or-ref-data-members)
    FramePair moment;
    Feed::Status status;
    const World* detail = nullptr;  ///< null if it is not needed, or has not come yet

    [[nodiscard]] const Conditions& conditions() const { return settings.conditions(); }
    [[nodiscard]] const std::vector<AnimalId>& ids() const { return herd.ids(); }
    [[nodiscard]] bool present(AnimalId id) const { return herd.present(id); }
    [[nodiscard]] bool alive(AnimalId id) const {
        return present(id) && action(id) != Action::dead;
    }
    /// "sheep 7", or "animal 7" once it has gone.
    [[nodiscard]] std::string name(AnimalId id) const {
        return (present(id) ? species_of(id).name : "animal") + " " + std::to_string(id);
    }

    // These are only for an animal that is present.
    [[nodiscard]] const Species& species_of(AnimalId id) const {
        return conditions().species[herd.species(id)];
    }
    [[nodiscard]] bool hunts(AnimalId id) const { return species_of(id).diet == Diet::meat; }
    [[nodiscard]] Vec2 place(AnimalId id) const { return in_plan(herd.position(id)); }
    [[nodiscard]] std::int32_t value(Frame::Column column, AnimalId id) const;
    [[nodiscard]] Action action(AnimalId id) const;
    [[nodiscard]] bool breeds(AnimalId id) const {
        return scenario.has_births &&
               static_cast<Sex>(value(Frame::Column::sex, id)) != Sex::unknown;
    }
    /// A scripted or placed animal has none, so it chooses no action.
    [[nodiscard]] bool has_brain(AnimalId id) const;
    [[nodiscard]] float gene(std::size_t number, AnimalId id) const {
        return std::bit_cast<float>(
            value(static_cast<Frame::Column>(index(Frame::Column::first_gene) + number), id));
    }
    /// An animal's own value of a trait, if the detail has it, and otherwise the usual one.
    [[nodiscard]] float own(const Trait& trait, AnimalId id) const {
        return detail != nullptr && detail->is_alive(id) ? detail->own(trait, id) : trait.usual;
    }
    [[nodiscard]] float fear(AnimalId id) const {
        return static_cast<float>(value(Frame::Column::fear, id)) / 1000;
    }

    /// The species that the scenario has most of.
    [[nodiscard]] std::uint8_t main_species() const;
    /// The living meat-eaters.
    [[nodiscard]] std::vector<AnimalId> predators() const;
    /// At most `most` of the living, nearest to `point` first.
    [[nodiscard]] std::vector<AnimalId> nearest(Vec2 point, std::size_t most) const;
};

}  // namespace skittish::viewer
