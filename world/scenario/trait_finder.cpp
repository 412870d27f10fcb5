#include "world/scenario/trait_finder.hpp"

#include <fmt/core.h>

#include "common/text.hpp"

namespace skittish {

TraitFinder::TraitFinder(SettingsFiles::File species_file, SettingsFiles::File brain_file,
                         ReadValues read_values, Species& species, brain::Program& program)
    : read_values_(std::move(read_values)), species_(&species), program_(&program) {
    // A gene may have the name of the very unit that it changes.
    const auto drop_genes = [](xml::Node& parent) {
        std::erase_if(parent.children, [](const xml::Node& child) {
            return index_of(std::array{"gene", "male", "female"}, child.name).has_value();
        });
    };
    drop_genes(species_file.tree);
    std::ranges::for_each(species_file.tree.children, drop_genes);
    files_.all.push_back(std::move(species_file));
    files_.all.push_back(std::move(brain_file));
}

TraitFinder::Answer TraitFinder::probe(const xml::Assignment& path,
                                       std::optional<Variation> to_write) {
    constexpr std::string_view expected = "an element of this species or of its brain";
    SettingsFiles::Target target = files_.find(path, expected);
    if (target.element == nullptr) {
        files_.write(target, path);
        target = files_.find(path, expected);
    }
    const SettingsFiles::File& file = files_.all[target.file];
    Answer answer{{path.attribute, to_write}, file.kind == SettingsFiles::File::Kind::brain};
    xml::Reader reader(file.tree, *target.element, answer);
    read_values_(file, reader.root());
    return answer;
}

std::size_t TraitFinder::append(const Species::Varied& trait, std::optional<xml::Assignment> path,
                                const xml::Element& asker) {
    if (paths_.size() == limits::traits)
        asker.fail({}, fmt::format("expected at most {} genes and values that differ by sex",
                                   limits::traits));
    species_->traits.push_back(trait);
    paths_.push_back(std::move(path));
    return paths_.size() - 1;
}

TraitFinder::Found TraitFinder::add(const std::string& path, const xml::Element& asker) {
    const xml::Assignment assignment(path, "", asker.place("path"));
    const Answer answer = probe(assignment, std::nullopt);
    if (!answer.found) {
        asker.fail(
            "path",
            answer.is_known
                ? fmt::format("{} is the same for a whole species", excerpt(path))
                : fmt::format("{} has no number {} that can differ among individuals",
                              excerpt(assignment.steps.back()), excerpt(assignment.attribute)));
    }
    const auto usual = static_cast<float>(answer.usual);
    if (usual < static_cast<float>(answer.range.low))
        asker.fail("path", fmt::format("expected the species to give {} a value", excerpt(path)));

    if (const std::uint16_t row = answer.found->row; answer.found->varies()) {
        const std::vector<Species::Varied>& all = species_->traits;
        const auto in_brain = std::ranges::find(all, row, &Species::Varied::brain_row);
        return {answer.in_brain ? static_cast<std::size_t>(in_brain - all.begin()) : row,
                answer.range};
    }
    const std::uint16_t brain_row =
        answer.in_brain ? program_->add_own_row({usual, usual}) : Variation::no_row;
    const std::size_t row = append({usual, usual, usual, brain_row}, assignment, asker);
    allow(row, usual);
    return {row, answer.range};
}

TraitFinder::Found TraitFinder::add_unread(const xml::Element& asker) {
    return {append({}, std::nullopt, asker), {-1e6, 1e6}};
}

void TraitFinder::allow(std::size_t row, float value) {
    Species::Varied& trait = species_->traits[row];
    trait.low = std::min(trait.low, value);
    trait.high = std::max(trait.high, value);
    const bool in_brain = trait.brain_row != Variation::no_row;
    if (in_brain)
        program_->later_rows[trait.brain_row - program_->network_rows] = {trait.low, trait.high};
    if (const std::optional<xml::Assignment>& path = paths_[row])
        probe(*path, Variation{in_brain ? trait.brain_row : static_cast<std::uint16_t>(row),
                               trait.low, trait.high});
}

}  // namespace skittish
