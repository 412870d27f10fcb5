#include "figure/with_figures.hpp"

#include "figure/figure_file.hpp"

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

}  // namespace skittish::figure
