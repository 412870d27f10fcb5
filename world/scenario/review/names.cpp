// Names that are ambiguous, or that name nothing.
#include <fmt/core.h>

#include <map>

#include "common/text.hpp"
#include "world/scenario/review/review.hpp"

namespace skittish::review {
namespace {

/// A longer PATH can tell apart two names that have different parents.
void find_shared_names(const xml::Node& parent, Findings& findings) {
    std::map<std::string_view, const xml::Node*> named;
    for (const xml::Node& node : parent.children) {
        const xml::Attribute* const name = node.find("name");
        if (name == nullptr || name->value.empty()) continue;
        const auto [first, is_new] = named.emplace(name->value, &node);
        if (is_new) continue;
        findings.add(name->place.location(),
                     fmt::format("<{} name=\"{}\">: the <{}> on line {} has this name too, and an "
                                 "event or --set reaches only one; expected a name of its own",
                                 node.name, excerpt(name->value), first->second->name,
                                 first->second->place.line));
    }
}

}  // namespace

void of_names(const xml::Node& scenario, Warnings& warnings) {
    Findings findings(warnings);
    find_shared_names(scenario, findings);
    for (const xml::Node& child : scenario.children) find_shared_names(child, findings);
    findings.finish();
}

// A species may name a shipped one that this scenario lacks, but any other name is likely a slip.
void of_named_species(const xml::Attribute& attribute, const Settings& settings,
                      Warnings& warnings) {
    const bool is_prey = attribute.name == "prey";
    if (!is_prey && attribute.name != "ignores") return;
    // Prey may be written in any letter case.
    const auto as_compared = [&](std::string_view name) {
        return is_prey ? lower_case(name) : std::string(name);
    };
    std::vector<std::string> here;
    for (const Species& species : settings.conditions().species)
        here.push_back(as_compared(species.name));
    const std::vector<std::string_view> known(here.begin(), here.end());
    for (const auto part : std::views::split(attribute.value, ',')) {
        const std::string name = as_compared(trimmed(std::string_view(part.begin(), part.end())));
        if (index_of(known, name) || index_of(shipped_names("species"), name)) continue;
        warnings.add(attribute.place.location(),
                     fmt::format("{} includes {}, but no species here has that name: {}",
                                 attribute.name, excerpt(name), expected_one_of(name, known)));
    }
}

void of_species_names(const Settings& settings, Warnings& warnings) {
    for (const SettingsFiles::File& file : settings.files().all) {
        if (file.kind != SettingsFiles::File::Kind::species) continue;
        for (const xml::Node& section : file.tree.children) {
            for (const xml::Attribute& attribute : section.attributes)
                of_named_species(attribute, settings, warnings);
        }
    }
}

}  // namespace skittish::review
