#include "world/scenario/settings_loader.hpp"

#include <fmt/core.h>

#include <ranges>

#include "brain/files/format.hpp"
#include "brain/files/thesis.hpp"
#include "common/limits.hpp"
#include "common/text.hpp"
#include "world/module.hpp"

namespace skittish {

using FileKind = SettingsFiles::File::Kind;

SettingsLoader::SettingsLoader(const xml::Node& scenario, std::shared_ptr<Sources> sources)
    : files_{std::move(sources)} {
    xml::Node sections{.name = scenario.name, .place = scenario.place};
    std::ranges::copy_if(
        scenario.children, std::back_inserter(sections.children), [](const xml::Node& child) {
            return index_of(changeable_sections, child.name) || child.name == "gate";
        });
    // A section that the file leaves out still has values for a PATH to find.
    for (const std::string_view name : changeable_sections) {
        if (std::ranges::count(sections.children, name, &xml::Node::name) == 0)
            sections.children.push_back({.name = std::string(name), .place = scenario.place});
    }
    files_.all.push_back({FileKind::sections, 0, std::move(sections)});
    for (const Module* const module : all_modules()) {
        const GroupKind* const kind = module->group_kind;
        std::size_t number = 0;
        for (const xml::Node& child : scenario.children) {
            if (kind == nullptr || child.name != kind->element) continue;
            files_.all.push_back(
                {FileKind::group, number, kind->changeable_part(child, number), kind});
            ++number;
        }
    }
}

std::uint8_t SettingsLoader::add_species(const xml::Element& element, std::string_view usual) {
    const xml::Place& place = element.place("species");
    const std::size_t index = add_species(files_.sources->open_named(
        place.origin->key, "species", element.text("species").value_or(std::string(usual)),
        place.location()));
    if (index >= limits::species)
        element.fail("species", fmt::format("expected at most {} species", limits::species));
    return static_cast<std::uint8_t>(index);
}

std::size_t SettingsLoader::add_species(const Source& source) {
    const std::size_t known = species_keys_.size();
    const std::size_t index = intern(species_keys_, source.key);
    if (index == known) files_.all.push_back({FileKind::species, index, xml::parse(source)});
    return index;
}

void SettingsLoader::add_visitors() {
    const Location asker = files_.all.front().tree.place.location();
    for (const std::string_view name : {"wolf", "person"}) {
        const bool known = std::ranges::any_of(files_.all, [&](const SettingsFiles::File& file) {
            return file.kind == FileKind::species && file.tree.is_named(name);
        });
        if (known) continue;
        const std::size_t before = species_keys_.size();
        add_species(files_.sources->open_named("", "species", name, asker));
        if (species_keys_.size() > before) files_.all.back().is_visitor = true;
    }
}

std::optional<std::size_t> SettingsLoader::add_brain(const xml::Element& element) {
    const auto name = element.text("brain");
    if (!name) return std::nullopt;
    const xml::Place& place = element.place("brain");
    const Source source =
        files_.sources->open_named(place.origin->key, "brains", *name, place.location());
    if (const auto known = index_of(std::views::transform(herd_brains_, &Source::key), source.key))
        return known;
    if (herd_brains_.size() >= limits::brains)
        element.fail("brain", fmt::format("expected at most {} brains", limits::brains));
    herd_brains_.push_back(source);
    return herd_brains_.size() - 1;
}

/// The thesis's files become a <brain>, so that a PATH reaches into them too.
void SettingsLoader::open_brain(const Source& source, std::size_t number, Warnings& warnings) {
    xml::Node root = xml::parse(source);
    const brain::Program program = brain::load(root, *files_.sources, warnings, sense_names());
    if (brain::thesis::is_thesis_file(root))
        root = xml::parse({source.key, brain::to_xml(program), source.accepted});
    files_.all.push_back({FileKind::brain, number, std::move(root)});
}

Settings SettingsLoader::load(std::vector<xml::Assignment> overrides, Warnings& warnings) && {
    const auto write = [&](const SettingsFiles::Target& target, const xml::Assignment& assignment) {
        files_.warn_of_surprise(target, assignment, warnings);
        files_.write(target, assignment);
    };
    // Those that reach a species come first, since one may name its brain.
    std::erase_if(overrides, [&](const xml::Assignment& assignment) {
        const auto target = files_.find_in_species(assignment);
        if (target) write(*target, assignment);
        return target.has_value();
    });
    const std::size_t first_species = files_.all.size() - species_keys_.size();
    for (std::size_t number = 0; number < species_keys_.size(); ++number) {
        xml::Reader reader(files_.all[first_species + number].tree, "species");
        const xml::Element root = reader.root();
        const bool hunts = lower_case(root.text("diet").value_or("")) == "meat";
        const xml::Place& place = root.place("brain");
        const std::string name = root.text("brain").value_or(hunts ? "hunter" : "grazer");
        open_brain(files_.sources->open_named(place.origin->key, "brains", name, place.location()),
                   number, warnings);
    }
    for (std::size_t own = 0; own < herd_brains_.size(); ++own)
        open_brain(herd_brains_[own], species_keys_.size() + own, warnings);
    for (const xml::Assignment& assignment : overrides)
        write(files_.find(assignment, "an element of the scenario, its species or their brains"),
              assignment);
    return Settings(std::move(files_));
}

}  // namespace skittish
