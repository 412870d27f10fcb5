#include "figure/with_figures.hpp"

#include <set>

#include "figure/figure_file.hpp"
#include "figure/model.hpp"

namespace skittish::figure {

std::shared_ptr<const Model> with_figures(std::shared_ptr<const Model> scenario) {
    if (scenario->unread_figures.empty()) return scenario;
    Sources sources;
    for (const auto& [key, bytes] : scenario->recipe.files) sources.provide(key, bytes);
    for (const std::string& key : scenario->unread_figures) load_figure(sources, key, {});
    auto complete = std::make_shared<Model>(*scenario);
    complete->recipe.files = sources.files();
    complete->unread_figures.clear();
    return complete;
}

std::shared_ptr<const Model> with_textures(std::shared_ptr<const Model> scenario,
                                           const std::filesystem::path& programs) {
    std::set<std::string> figures;
    for (const Species& species : scenario->settings.conditions().species) {
        if (!is_bare_name(species.figure)) figures.insert(species.figure);
    }
    std::set<std::string> scenery;
    for (const Scenery& placed : scenario->scenery) scenery.insert(placed.model);
    if ((figures.empty() && scenery.empty()) || !can_import_models(programs)) return scenario;

    Sources sources;
    for (const auto& [key, bytes] : scenario->recipe.files) sources.provide(key, bytes);
    const auto unless_broken = [](const auto& import) {
        try {
            import();
        } catch (const InputError&) {  // NOLINT(*-empty-catch)
        }
    };
    for (const std::string& key : figures) {
        unless_broken([&] {
            Figure figure = load_figure(sources, key, {});
            import_models(figure, sources, programs);
        });
    }
    for (const std::string& key : scenery)
        unless_broken([&] { import_scenery(sources, key, {}, programs); });
    auto complete = std::make_shared<Model>(*scenario);
    complete->recipe.files = sources.files();
    return complete;
}

}  // namespace skittish::figure
