// Where a PATH leads among the files of a scenario's settings.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "body/species_file.hpp"
#include "common/text.hpp"
#include "common/xml/unknown_name.hpp"
#include "world/module.hpp"

namespace skittish {
namespace {

using File = SettingsFiles::File;
using Target = SettingsFiles::Target;

std::optional<Target> find_in(std::span<const File> files, File::Kind kind,
                              const xml::Assignment& assignment) {
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (files[i].kind != kind) continue;
        if (const xml::Node* const element = assignment.find(files[i].tree))
            return Target{i, element};
    }
    return std::nullopt;
}

/// A PATH that starts with the name of a species goes on into that species' brain.
std::optional<Target> find_in_brains(std::span<const File> files,
                                     const xml::Assignment& assignment) {
    const auto species = std::ranges::find_if(files, [&](const File& file) {
        return file.kind == File::Kind::species && file.tree.is_named(assignment.steps.front());
    });
    if (species == files.end()) return find_in(files, File::Kind::brain, assignment);
    const auto brain = std::ranges::find_if(files, [&](const File& file) {
        return file.kind == File::Kind::brain && file.number == species->number;
    });
    const xml::Node* const element = assignment.find(brain->tree, 1);
    if (element == nullptr) return std::nullopt;
    return Target{static_cast<std::size_t>(brain - files.begin()), element};
}

[[noreturn]] void fail_to_find(std::span<const File> files, const xml::Assignment& assignment,
                               std::string_view expected) {
    std::vector<std::string_view> words = scenario_elements();
    words.emplace_back("scenario");
    for (const File& file : files) xml::collect_steps(file.tree, words);
    const auto unknown = std::ranges::find_if(
        assignment.steps, [&](const std::string& step) { return !index_of(words, step); });
    const std::string& step =
        unknown == assignment.steps.end() ? assignment.steps.back() : *unknown;
    // Whoever names a shipped species that is not here may have a copy of it under another name.
    if (unknown == assignment.steps.begin() && index_of(shipped_names("species"), step)) {
        std::vector<std::string_view> species;
        for (const File& file : files) {
            const xml::Attribute* const name = file.tree.find("name");
            if (file.kind == File::Kind::species && name != nullptr) species.push_back(name->value);
        }
        throw xml::UnknownName(
            assignment.place,
            fmt::format("cannot set {} of {}: no species here has that name; expected {}",
                        excerpt(assignment.attribute), step, one_of(species)));
    }
    const auto nearest = nearest_word(step, words);
    throw xml::UnknownName(
        assignment.place,
        fmt::format("cannot set {} of {}: expected {}{}", excerpt(assignment.attribute),
                    excerpt(step), expected,
                    nearest && nearest != step ? fmt::format("; did you mean {}?", *nearest) : ""));
}

/// Whether a PATH names just a section that means something in any species, as `motion.lag` does.
bool names_common_section(const xml::Assignment& assignment) {
    const std::string& section = assignment.steps.front();
    return assignment.steps.size() == 1 && index_of(species_sections, section) &&
           section != "hunting";
}

std::string name_in(const File& species) {
    const xml::Attribute* const name = species.tree.find("name");
    return name == nullptr ? "" : excerpt(name->value);
}

}  // namespace

std::optional<Target> SettingsFiles::find_in_species(const xml::Assignment& assignment) const {
    const auto first = std::ranges::find(all, File::Kind::species, &File::kind);
    if (const auto target = find_in(all, File::Kind::species, assignment)) {
        // The scenario's own first species gains the section, sooner than a visitor be changed.
        if (!all[target->file].is_visitor || first->is_visitor || !names_common_section(assignment))
            return target;
    }
    const std::string& section = assignment.steps.back();
    const auto adds_it = [&](const Module* module) { return module->species_element == section; };
    if (!index_of(species_sections, section) && std::ranges::none_of(all_modules(), adds_it))
        return std::nullopt;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].kind == File::Kind::species && assignment.names_child_of(all[i].tree))
            return Target{i, nullptr};
    }
    return std::nullopt;
}

Target SettingsFiles::find(const xml::Assignment& assignment, std::string_view expected) const {
    std::optional<Target> target;
    if (assignment.steps.back() != "scenario")
        target = find_in(all, File::Kind::sections, assignment);
    if (!target) target = find_in(all, File::Kind::group, assignment);
    if (!target) target = find_in_species(assignment);
    if (!target) target = find_in_brains(all, assignment);
    if (!target) fail_to_find(all, assignment, expected);
    return *target;
}

void SettingsFiles::warn_of_surprise(const Target& target, const xml::Assignment& assignment,
                                     Warnings& warnings) const {
    const File& file = all[target.file];
    if (file.kind != File::Kind::species && file.kind != File::Kind::brain) return;
    const auto owner = std::ranges::find_if(all, [&](const File& other) {
        return other.kind == File::Kind::species && other.number == file.number;
    });
    if (owner == all.end() || owner->number == 0 || owner->tree.is_named(assignment.steps.front()))
        return;
    const std::string path =
        fmt::format("{}.{}", fmt::join(assignment.steps, "."), assignment.attribute);
    if (owner->is_visitor) {
        warnings.add(
            assignment.place.location(),
            fmt::format("this changes only the {0} that a viewer may place, since no species "
                        "of the scenario has it; write {0}.{1} if you mean that",
                        name_in(*owner), path));
    } else if (names_common_section(assignment)) {
        const File& first = *std::ranges::find(all, File::Kind::species, &File::kind);
        warnings.add(
            assignment.place.location(),
            fmt::format("this changes {0}, since {1} has no <{2}>; write {1}.{3} or {0}.{3}",
                        name_in(*owner), name_in(first), assignment.steps.front(), path));
    }
}

void SettingsFiles::write(const Target& target, const xml::Assignment& assignment) {
    xml::Node& root = all[target.file].tree;
    if (target.element == nullptr) {
        assignment.add_to(root);
        return;
    }
    // NOLINTNEXTLINE(*-const-cast): the element is in this object's own tree
    const_cast<xml::Node*>(target.element)
        ->set(assignment.attribute, assignment.value, assignment.place);
}

}  // namespace skittish
