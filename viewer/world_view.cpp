#include "viewer/world_view.hpp"

#include "figure/land/scent.hpp"

namespace skittish::viewer {

std::int32_t WorldView::value(Frame::Column column, AnimalId id) const {
    const bool late = moment.blend >= 0.5F;
    for (const Frame* const frame :
         {late ? moment.after : moment.before, late ? moment.before : moment.after}) {
        if (const std::optional<std::size_t> row = frame->row_of(id)) return (*frame)[column][*row];
    }
    return 0;
}

Action WorldView::action(AnimalId id) const {
    // A newer recording may hold actions that this program has no name for.
    const auto number = static_cast<std::size_t>(value(Frame::Column::action, id));
    return number < action_names.size() ? static_cast<Action>(number) : Action::stand;
}

bool WorldView::has_brain(AnimalId id) const {
    const auto group = std::ranges::upper_bound(scenario.groups, id, {}, &Group::end);
    return group == scenario.groups.end() ? breeds(id) : !group->scripted();
}

std::uint8_t WorldView::main_species() const { return figure::land::main_species_of(scenario); }

std::vector<AnimalId> WorldView::predators() const {
    const Frame& frame = moment.present();
    const Frame::Values& kinds = frame[Frame::Column::kind];
    const std::vector<Species>& species = conditions().species;
    std::vector<AnimalId> found;
    for (std::size_t row = 0; row < frame.size(); ++row) {
        if (species[static_cast<std::size_t>(kinds[row])].diet == Diet::meat &&
            alive(frame.ids[row]))
            found.push_back(frame.ids[row]);
    }
    return found;
}

std::vector<AnimalId> WorldView::nearest(Vec2 point, std::size_t most) const {
    std::vector<std::pair<float, AnimalId>> ranked;
    for (const AnimalId id : ids()) {
        if (alive(id)) ranked.emplace_back(length_squared(place(id) - point), id);
    }
    std::vector<AnimalId> ids(std::min(most, ranked.size()));
    std::ranges::partial_sort(ranked, ranked.begin() + std::ssize(ids));
    for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = ranked[i].second;
    return ids;
}

}  // namespace skittish::viewer
