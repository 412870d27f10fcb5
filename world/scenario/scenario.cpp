#include "world/model.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <limits>

#include "common/limits.hpp"
#include "common/text.hpp"
#include "common/xml/unknown_name.hpp"
#include "environment/maps/gateways.hpp"
#include "world/module.hpp"
#include "world/scenario/elements.hpp"
#include "world/scenario/maps/geography.hpp"
#include "world/scenario/path_advice.hpp"
#include "world/scenario/pens.hpp"
#include "world/scenario/review/review.hpp"
#include "world/scenario/settings_loader.hpp"

namespace skittish {
namespace {

using xml::Element;

constexpr double usual_duration_s = 60;

std::vector<Event> read_events(const Element& root, double tick_rate_hz) {
    std::vector<Event> events;
    for (const Element& element : root.children({"event"})) {
        if (events.size() == limits::events)
            element.fail({}, fmt::format("expected at most {} events", limits::events));
        const double at_s = element.number("at", run_times).value_or(0);
        events.push_back(
            {first_tick_from(at_s, tick_rate_hz),
             {element.required_text("set"), element.required_text("value"), element.place()}});
    }
    std::ranges::stable_sort(events, {}, &Event::tick);
    return events;
}

/// Counts the animals, and refuses more than there is room for.
void count_animals(Model& model, const std::vector<Element>& elements) {
    const Vec2 size = model.land.field.size();
    double needed_m2 = 0;
    for (std::size_t i = 0; i < elements.size(); ++i) {
        const Group& group = model.groups[i];
        const Species& species = model.settings.conditions().species[group.species];
        model.animals += group.count;
        needed_m2 +=
            (group.flying ? 0 : group.count) * static_cast<double>(square(2 * species.widest_m()));
        if (model.animals > limits::animals) {
            elements[i].fail("count",
                             fmt::format("expected at most {} animals in all", limits::animals));
        }
        if (model.land.fenced && needed_m2 > static_cast<double>(size.x * size.y)) {
            elements[i].fail(
                "count",
                fmt::format("expected no more animals than fit: these need {:.0f} m² to stand in, "
                            "and the field is {} by {} m",
                            std::ceil(needed_m2), size.x, size.y));
        }
    }
}

const GroupKind* kind_of(const Element& group) {
    for (const Module* const module : all_modules()) {
        if (module->group_kind != nullptr && module->group_kind->element == group.name())
            return module->group_kind;
    }
    return nullptr;
}

std::vector<Element> group_elements(const Element& root) {
    std::vector<std::string_view> names{"herd", "animal"};
    for (const Module* const module : all_modules()) {
        if (module->group_kind != nullptr) names.push_back(module->group_kind->element);
    }
    return root.children(names);
}

/// Returns the number of each group's own brain, if it has one.
std::vector<std::optional<std::size_t>> read_groups(const ScenarioFile& file, const Maps& maps,
                                                    SettingsLoader& loader, Model& model) {
    const Box& bounds = model.land.barriers.bounds();
    std::vector<std::optional<std::size_t>> own_brains;
    for (const Element& element : file.groups) {
        const GroupKind* const kind = kind_of(element);
        Group group = kind != nullptr ? kind->read(element, bounds, *file.sources)
                                      : read_group(element, bounds);
        if (kind == nullptr) read_inside(element, maps, group);
        group.first =
            model.groups.empty() ? 0 : std::min(model.groups.back().end(), limits::animals);
        group.species =
            loader.add_species(element, kind != nullptr ? kind->usual_species : "sheep");
        model.groups.push_back(std::move(group));
        own_brains.push_back(loader.add_brain(element));
    }
    loader.add_visitors();
    return own_brains;
}

void let_modules_read(void (*Module::*stage)(const ScenarioFile&, Model&), const ScenarioFile& file,
                      Model& model) {
    for (const Module* const module : all_modules()) {
        if (module->*stage != nullptr) (module->*stage)(file, model);
    }
}

std::string as_typed(const Override& given) {
    return fmt::format("--set {}={}", given.path, given.value);
}

std::vector<xml::Assignment> assignments_of(const std::vector<Override>& overrides, bool accepted) {
    std::vector<xml::Assignment> assignments;
    for (const Override& given : overrides) {
        const auto origin =
            std::make_shared<xml::Origin>(xml::Origin{"", as_typed(given), accepted});
        assignments.emplace_back(given.path, given.value, xml::Place{origin, 0});
    }
    return assignments;
}

/// Applies those that reach the scenario itself, and returns the others.
std::vector<xml::Assignment> apply_to_scenario(xml::Node& root,
                                               std::vector<xml::Assignment> assignments) {
    std::erase_if(assignments, [&](const xml::Assignment& assignment) {
        if (assignment.apply(root)) return true;
        const bool is_new = assignment.names_child_of(root) &&
                            index_of(scenario_elements(), assignment.steps.back());
        if (is_new) assignment.add_to(root);
        return is_new;
    });
    return assignments;
}

/// From the file that the scenario names, or that an override names in its place.
std::vector<Tuning> open_tunings(const xml::Node& scenario,
                                 const std::vector<xml::Assignment>& overrides, Sources& sources) {
    xml::Node root{scenario.name, scenario.place, scenario.attributes};
    std::ranges::copy_if(scenario.children, std::back_inserter(root.children),
                         [](const xml::Node& child) { return child.name == "tuning"; });
    apply_to_scenario(root, overrides);
    xml::Reader reader(root, "scenario");
    const Element tuning = reader.root().child("tuning");
    const std::string file = tuning.text_or_empty("file");
    if (file.empty()) return {};
    const xml::Place& place = tuning.place("file");
    return read_tunings(
        xml::parse(sources.open_named(place.origin->key, "tunings", file, place.location())));
}

double written_duration_s(const xml::Node& scenario) {
    const xml::Attribute* const duration = scenario.find("duration");
    return duration == nullptr ? usual_duration_s : parse_number(duration->value).value_or(0);
}

/// Adds the maps and the gates to a land that has its terrain and the file's own barriers.
void complete_land(const ScenarioFile& file, const Maps& maps, Model& model) {
    const std::vector<Gate>& gates = model.settings.conditions().gates;
    Landscape& land = model.land;
    review::of_barriers(file, land);
    open_drawn_gateways(gates, land.barriers);
    lay_maps(maps, gates, land, *file.warnings);
    // Where a map has fences, lay_maps has said which gates open none.
    const auto has_fences = [](const Layer& layer) {
        return layer.use == Layer::Use::fence || layer.use == Layer::Use::wall;
    };
    if (std::ranges::none_of(maps.layers, has_fences)) review::of_gates(file, gates, land.barriers);
    land.hang(gates);
    model.fences = fences_of(land);
}

std::shared_ptr<const Model> compile(const std::shared_ptr<Sources>& sources,
                                     const std::string& key, const std::vector<Override>& overrides,
                                     Warnings& warnings, const MapReader& read_map) {
    xml::Node tree = xml::parse(sources->open(key, {}));
    const double written_s = written_duration_s(tree);
    // The user's own overrides come last, and so win.
    const std::vector<xml::Assignment> own = assignments_of(overrides, sources->sealed());
    const std::vector<Tuning> tunings = open_tunings(tree, own, *sources);
    std::vector<xml::Assignment> all;
    all.reserve(tunings.size() + own.size());
    for (const Tuning& tuning : tunings) all.emplace_back(tuning.path, tuning.value, tuning.place);
    all.insert(all.end(), own.begin(), own.end());
    std::vector<xml::Assignment> deeper = apply_to_scenario(tree, std::move(all));
    xml::Reader reader(tree, "scenario");
    const Element root = reader.root();
    Model model{.land = read_field(root.child("field")), .tunings = tunings};
    MapFiles map_files(root.child("field"), model.land, *sources, read_map, warnings);
    const Maps maps = read_maps(root, map_files, model);
    const std::optional<StartTime> start = read_start(root);
    project_places(tree, model.land);
    set_the_sun(tree, model.land.site, start);
    review::of_names(tree, warnings);
    add_what_maps_imply(tree, maps);

    SettingsLoader loader(tree, sources);
    std::ignore = root.child("tuning").text_or_empty("file");
    model.name = root.has("name") ? root.required_name("name")
                                  : xml::as_name(std::filesystem::path(key).stem().string());
    model.seed =
        root.count("seed", 0, std::numeric_limits<std::uint64_t>::max()).value_or(model.seed);
    root.read("tick-rate", model.tick_rate_hz, {1, limits::tick_rate_hz, "ticks a second"});
    model.ticks = static_cast<Tick>(std::llround(
        root.number("duration", run_times).value_or(usual_duration_s) * model.tick_rate_hz));
    constexpr auto placements = std::to_array<std::string_view>({"given", "random"});
    model.random_placement = root.choice("placement", placements) == 1;
    read_barriers(root, model.land);
    const auto make_terrain = read_terrain(root.child("field"), *sources, model);
    for (const Element& element : root.children({"scenery"}))
        model.scenery.push_back(read_scenery(element, *sources));
    for (const std::string_view section : changeable_sections)
        root.child(section).ignore();  // Settings reads these
    for (const Element& gate : root.children({"gate"})) gate.ignore();

    const std::vector<Element> elements = group_elements(root);
    const ScenarioFile file{root, elements, sources.get(), &warnings};
    const std::vector<std::optional<std::size_t>> own_brains =
        read_groups(file, maps, loader, model);
    let_modules_read(&Module::read_scenario, file, model);
    model.events = read_events(root, model.tick_rate_hz);
    reader.finish();

    model.settings = std::move(loader).load(std::move(deeper), warnings);
    for (std::size_t i = 0; i < elements.size(); ++i) {
        const std::size_t species_count = model.settings.conditions().species.size();
        model.groups[i].brain =
            own_brains[i] ? species_count + own_brains[i].value_or(0) : model.groups[i].species;
    }
    count_animals(model, elements);
    review::of_species_names(model.settings, warnings);
    review::of_roles(file, model);
    let_modules_read(&Module::complete_scenario, file, model);
    review::rehearse_events(model, warnings);
    // Whoever cuts a run short with --duration knows that its later events will not happen.
    review::of_times(file, std::max(written_s, written_duration_s(tree)));

    const Conditions& conditions = model.settings.conditions();
    model.start_utc_s = start ? start->utc_s : implied_start_s(conditions.weather, model.land.site);
    model.land.terrain = maps.heights ? Terrain(model.land.field, maps.heights) : make_terrain();
    complete_land(file, maps, model);
    require_room_inside(model, elements);
    // This costs as much as placing the animals, and a stored scenario was reviewed before it ran.
    if (!sources->sealed()) review::of_places(file, model);
    model.recipe = {key, overrides, sources->files()};
    model.unread_figures = sources->unread();
    return std::make_shared<const Model>(std::move(model));
}

/// As `compile`, but a wrong PATH is told which one would work.
std::shared_ptr<const Model> load(const std::shared_ptr<Sources>& sources, const std::string& key,
                                  const std::vector<Override>& overrides, Warnings& warnings,
                                  const MapReader& read_map) {
    try {
        return compile(sources, key, overrides, warnings, read_map);
    } catch (const review::WrongEvent& error) {
        const xml::Node scenario = xml::parse(sources->open(key, {}));
        throw InputError(error.with(advice_on_event(error.assignment, scenario, *sources)));
    } catch (const xml::UnknownName& error) {
        const auto wrong = std::ranges::find(overrides, error.place().origin->shown, as_typed);
        if (wrong == overrides.end()) throw;
        const xml::Node scenario = xml::parse(sources->open(key, {}));
        throw InputError(error.with(advice_on_override(*wrong, scenario, *sources)));
    }
}

}  // namespace

std::vector<std::uint8_t> Model::breeding_species() const {
    std::vector<std::uint8_t> species;
    for (const Group& group : groups) {
        if (breeds(group)) intern(species, group.species);
    }
    return species;
}

std::vector<std::string_view> scenario_elements() {
    std::vector<std::string_view> names{"field", "weather", "rules", "air",  "grass",
                                        "water", "rock",    "tree",  "wall", "fence",
                                        "herd",  "animal",  "tuning"};
    for (const Module* const module : all_modules()) {
        if (!module->scenario_element.empty()) names.push_back(module->scenario_element);
    }
    return names;
}

std::shared_ptr<const Model> load_scenario(const std::string& argument,
                                           const std::vector<Override>& overrides,
                                           Warnings& warnings, const MapReader& read_map) {
    return load(std::make_shared<Sources>(), key_of_argument(argument, "scenarios"), overrides,
                warnings, read_map);
}

std::shared_ptr<const Model> parse_scenario(const std::string& name, const std::string& text,
                                            const std::vector<Override>& overrides,
                                            Warnings& warnings, const MapReader& read_map) {
    const auto sources = std::make_shared<Sources>();
    sources->provide(name, text);
    return load(sources, name, overrides, warnings, read_map);
}

std::shared_ptr<const Model> load_scenario(const Recipe& recipe) {
    Warnings given_before;
    return compile(std::make_shared<Sources>(recipe.files), recipe.scenario, recipe.overrides,
                   given_before, {});
}

xml::Node scenario_tree(const Recipe& recipe) {
    xml::Node tree = xml::parse({recipe.scenario, recipe.files.at(recipe.scenario), true});
    apply_to_scenario(tree, assignments_of(recipe.overrides, true));
    return tree;
}

}  // namespace skittish
