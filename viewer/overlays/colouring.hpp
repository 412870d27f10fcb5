#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/vocabulary.hpp"

namespace skittish {
struct Model;
}

namespace skittish::viewer {

struct WorldView;

inline constexpr std::string_view by_family = "family";

/// What coats can show in a scenario: "family", and the name of each gene. Empty with no births.
std::vector<std::string> colourings_of(const Model& scenario);

/// The values at the two ends of a gene's colours. They stay put, so that a change shows.
struct GeneScale {
    float low;
    float high;
};
/// Of the first species that has the gene.
std::optional<GeneScale> scale_of(const Model& scenario, std::string_view gene);
/// As 0xRRGGBB, for a share of the way from the low end to the high.
std::uint32_t gene_colour(float share);

/// Nothing for an animal that keeps its own coat.
std::optional<std::uint32_t> coat_of(const WorldView& world_view, std::string_view colouring,
                                     AnimalId id);

}  // namespace skittish::viewer
