#include "figure/figure_set.hpp"

#include "body/life.hpp"
#include "figure/figure_file.hpp"
#include "figure/model.hpp"

namespace skittish::figure {

FigureSet::FigureSet(std::span<const Species> species, const Sources::Files& files,
                     std::uint64_t seed)
    : species_(species.begin(), species.end()), seed_(seed) {
    for (const Species& kind : species) {
        if (figures_.contains(kind.figure)) continue;
        // A shipped figure is read from this version's files, so old recordings get the newer
        // drawings.
        Sources sources = is_bare_name(kind.figure) ? Sources() : Sources(files);
        Figure figure = load_figure(sources, kind.figure, {"the species " + kind.name});
        import_models(figure, sources);
        figures_.emplace(kind.figure, std::move(figure));
    }
}

float FigureSet::scale(std::size_t species, AnimalId id, const AnimalSample& now) const {
    const Species& kind = species_[species];
    const float size = now.size ? 1 : size_of(kind, seed_, id);
    return size * kind.height_m.usual / figure(species).height_m;
}

Animator FigureSet::animator(std::size_t species, AnimalId id, const AnimalSample& now,
                             double time_s) const {
    return {figure(species), scale(species, id, now), id, now, time_s};
}

}  // namespace skittish::figure
