// A species' <gene>s, and the values in which its sexes differ.
#include <fmt/core.h>

#include <ranges>

#include "body/species_file.hpp"
#include "common/text.hpp"
#include "world/module.hpp"
#include "world/modules/generations/genes.hpp"
#include "world/scenario/trait_finder.hpp"

namespace skittish {
namespace {

constexpr std::string_view no_path = "none";
/// The genes that need no path.
constexpr auto usual_genes = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"boldness", "body.boldness"},
    {"size", "body.radius"},
    {"speed", "motion.top-speed"},
    {"flight-distance", "flight-zone.radius"},
    {"sociability", "cohesion.weight"},
    {"alarm-scent", "gland.molecules"},
    {"marker", no_path},
});
/// By default, a gene's bounds are this many spreads from its usual value.
constexpr double spreads_to_a_bound = 5;
constexpr xml::Range spreads{0, 1e24};

/// These may stand in the <species> or in its <life>.
std::vector<xml::Element> inherited_parts(const xml::Element& root,
                                          std::initializer_list<std::string_view> names) {
    std::vector<xml::Element> found = root.children(names);
    std::ranges::copy(root.child("life").children(names), std::back_inserter(found));
    return found;
}

std::string read_gene_name(const xml::Element& element, std::span<const Gene> earlier) {
    std::string name = element.required_name("name");
    if (std::ranges::count(earlier, name, &Gene::name) > 0)
        element.fail("name", "expected a name that no other gene of this species has");
    // A PATH and a table's heading must tell a gene from all of these.
    constexpr auto taken = std::to_array<std::string_view>(
        {"id", "kind", "sex", "mother", "father", "born", "died", "cause", "family", "generation",
         "gene", "gland", "male", "female", "species", "scenario"});
    const auto adds_it = [&](const Module* module) { return module->species_element == name; };
    if (index_of(taken, name) || index_of(species_sections, name) ||
        index_of(scenario_elements(), name) || std::ranges::any_of(all_modules(), adds_it))
        element.fail("name", "this word means something else here; expected another name");
    if (name.find('.') != std::string::npos)
        element.fail("name", "expected a name with no dot, so that a path can reach it");
    return name;
}

std::string read_gene_path(const xml::Element& element, const std::string& name) {
    if (auto given = element.text("path")) return *given;
    const auto names = std::views::keys(usual_genes);
    if (const auto usual = index_of(names, name)) return std::string(usual_genes.at(*usual).second);
    element.fail("name",
                 fmt::format("expected a path, such as path=\"cohesion.weight\", or a name that "
                             "needs none: {}",
                             one_of(std::vector(names.begin(), names.end()))));
}

void read_sex(const xml::Element& element, TraitFinder& finder, const Species& species,
              Heredity& heredity) {
    for (const xml::Element& set : element.children({"set"})) {
        const auto [row, range] = finder.add(set.required_text("path"), set);
        const float usual = species.traits[row].usual;
        if (row == heredity.middle.size()) heredity.middle.push_back({usual, usual});
        const auto value = static_cast<float>(set.required_number("value", range));
        (element.name() == "male" ? heredity.middle[row].male : heredity.middle[row].female) =
            value;
        finder.allow(row, value);
    }
}

/// The trait's bounds so far take in its usual value, and that of each sex.
void bound_gene(const xml::Element& element, const TraitFinder::Found& found, TraitFinder& finder,
                const Species::Varied& trait, Gene& gene) {
    const bool does_nothing = read_gene_path(element, gene.name) == no_path;
    const double size = std::max(std::abs(trait.low), std::abs(trait.high));
    const std::optional<double> spread = element.number("spread", spreads);
    const double usual_spread = size > 0 ? size / 10 : 0.2;
    const double margin =
        does_nothing ? found.range.high : spreads_to_a_bound * spread.value_or(usual_spread);
    const auto low = static_cast<float>(
        element.number("low", found.range).value_or(std::max(trait.low - margin, found.range.low)));
    const auto high =
        static_cast<float>(element.number("high", found.range)
                               .value_or(std::min(trait.high + margin, found.range.high)));
    if (low > trait.low)
        element.fail("low", fmt::format("expected at most {}, which the species gives", trait.low));
    if (high < trait.high)
        element.fail("high",
                     fmt::format("expected at least {}, which the species gives", trait.high));
    const bool is_bounded = !does_nothing || (element.has("low") && element.has("high"));
    gene.spread = is_bounded ? (high - low) / static_cast<float>(2 * spreads_to_a_bound) : 1;
    finder.allow(found.row, low);
    finder.allow(found.row, high);
}

/// A gene's own spread takes the place of that in <individuals>.
void drop_other_spreads(Species& species, std::size_t genes) {
    if (species.radius_m.row < genes) species.spread.size = 0;
    if (species.motion.top_m_per_s.weight.row < genes) species.spread.speed = 0;
    if (species.boldness.row < genes) species.spread.boldness = 0;
}

}  // namespace

void read_heredity(const xml::Element& root, TraitFinder& finder, Species& species) {
    const std::vector<xml::Element> genes = inherited_parts(root, {"gene"});
    const std::vector<xml::Element> sexes = inherited_parts(root, {"male", "female"});
    if (!species.breeds) {
        if (genes.empty() && sexes.empty()) return;
        (genes.empty() ? sexes : genes)
            .front()
            .fail({}, "expected a <life> in this species, so that it breeds");
    }
    Heredity heredity;
    std::vector<TraitFinder::Found> found;
    for (const xml::Element& element : genes) {
        const std::string name = read_gene_name(element, heredity.genes);
        const std::string path = read_gene_path(element, name);
        found.push_back(path == no_path ? finder.add_unread(element) : finder.add(path, element));
        if (const std::size_t row = found.back().row; row < heredity.genes.size())
            element.fail("path", fmt::format("the gene {} has this value already",
                                             heredity.genes[row].name));
        heredity.genes.push_back({name});
        heredity.middle.push_back({species.traits.back().usual, species.traits.back().usual});
    }
    for (const xml::Element& element : sexes) read_sex(element, finder, species, heredity);
    for (std::size_t row = 0; row < genes.size(); ++row)
        bound_gene(genes[row], found[row], finder, species.traits[row], heredity.genes[row]);
    drop_other_spreads(species, genes.size());
    species.modules.edit<Heredity>() = std::move(heredity);
    read_gene_values(root, species);
}

void read_gene_values(const xml::Element& root, Species& species) {
    if (species.modules.find<Heredity>() == nullptr) return;
    const std::vector<xml::Element> elements = inherited_parts(root, {"gene"});
    for (std::size_t row = 0; row < elements.size(); ++row) {
        Gene& gene = species.modules.edit<Heredity>().genes[row];
        elements[row].read("heritability", gene.heritability, {0, 1});
        elements[row].read("spread", gene.spread, spreads);
        elements[row].read("mutation", gene.mutation, {0, 10, "a number of spreads"});
        elements[row].read("cost", gene.cost, {-1000, 1000});
    }
}

}  // namespace skittish
