#include "viewer/overlays/colouring.hpp"

#include "common/text.hpp"
#include "viewer/overlays/palette.hpp"
#include "viewer/world_view.hpp"
#include "world/modules/generations/genes.hpp"

namespace skittish::viewer {
namespace {

std::uint32_t blend_of(std::uint32_t from, std::uint32_t to, float share) {
    std::uint32_t blend = 0;
    for (const unsigned shift : {0U, 8U, 16U}) {
        const float channel = std::lerp(static_cast<float>(from >> shift & 0xFFU),
                                        static_cast<float>(to >> shift & 0xFFU), share);
        blend |= static_cast<std::uint32_t>(std::lround(channel)) << shift;
    }
    return blend;
}

/// Each family has its place on a ring of colours that has no green, and its own lightness.
std::uint32_t family_colour(std::int32_t family) {
    constexpr std::array ring{palette::yellow, palette::vermilion, 0xD02090U,
                              palette::blue,   palette::sky_blue,  palette::yellow};
    const std::uint64_t bits = scrambled(static_cast<std::uint64_t>(family) + 1);
    const auto share = [bits](unsigned shift) {
        return static_cast<float>(bits >> shift & 0xFFU) / 255;
    };
    const std::size_t arc = (bits >> 32U) % (ring.size() - 1);
    return blend_of(blend_of(ring.at(arc), ring.at(arc + 1), share(0)), palette::white,
                    0.5F * share(8));
}

}  // namespace

std::vector<std::string> colourings_of(const Model& scenario) {
    std::vector<std::string> names;
    for (const std::uint8_t species : scenario.breeding_species()) {
        intern(names, by_family);
        for (const Gene& gene : genes_of(scenario.settings.conditions().species[species]))
            intern(names, gene.name);
    }
    return names;
}

std::optional<GeneScale> scale_of(const Model& scenario, std::string_view gene) {
    constexpr float spreads_to_an_end = 3;
    for (const Species& species : scenario.settings.conditions().species) {
        const std::optional<std::size_t> number = number_of_gene(species, gene);
        if (!number) continue;
        const Species::Varied& trait = species.traits[*number];
        const float margin = spreads_to_an_end * genes_of(species)[*number].spread;
        return GeneScale{std::max(trait.usual - margin, trait.low),
                         std::min(trait.usual + margin, trait.high)};
    }
    return std::nullopt;
}

std::uint32_t gene_colour(float share) {
    return share < 0.5F ? blend_of(palette::blue, palette::white, 2 * share)
                        : blend_of(palette::white, palette::vermilion, 2 * share - 1);
}

std::optional<std::uint32_t> coat_of(const WorldView& world_view, std::string_view colouring,
                                     AnimalId id) {
    if (!world_view.breeds(id) || !world_view.alive(id)) return std::nullopt;
    if (colouring == by_family) return family_colour(world_view.value(Frame::Column::family, id));
    const std::optional<std::size_t> number = number_of_gene(world_view.species_of(id), colouring);
    const std::optional<GeneScale> scale = scale_of(world_view.scenario, colouring);
    if (!number || !scale) return std::nullopt;
    const float share = (world_view.gene(*number, id) - scale->low) / (scale->high - scale->low);
    return gene_colour(std::isnan(share) ? 0.5F : std::clamp(share, 0.0F, 1.0F));
}

}  // namespace skittish::viewer
