#include "world/model.hpp"

#include <fmt/core.h>

#include <set>

#include <filesystem>
#include <limits>

#include "common/limits.hpp"
#include "common/text.hpp"
#include "environment/maps/gateways.hpp"
#include "world/module.hpp"
#include "world/scenario/elements.hpp"
#include "world/scenario/maps/geography.hpp"
#include "world/scenario/pens.hpp"
#include "world/scenario/settings_loader.hpp"

namespace skittish {
namespace {

using xml::Element;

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

void warn_of_idle_goals(const Model& model, const std::vector<Element>& elements,
                        Warnings& warnings) {
    for (std::size_t i = 0; i < elements.size(); ++i) {
        const Group& group = model.groups[i];
        const brain::Program& program = model.settings.brains().at(group.brain);
        if (group.goals.empty() || program.may_choose(Action::travel)) continue;
        warnings.add(elements[i].location(),
                     "this animal's brain has no action \"travel\", so it will not go to its goal");
    }
}

/// A species may name prey that this scenario lacks, but a name that nothing has is likely a slip.
void warn_of_unknown_prey(const Model& model, const Element& root, Warnings& warnings) {
    std::vector<std::string> known = shipped_names("species");
    const std::vector<Species>& all = model.settings.conditions().species;
    for (const Species& species : all) known.push_back(lower_case(species.name));
    for (const Species& hunter : all) {
        for (const std::string& name : hunter.prey_names) {
            if (index_of(known, name)) continue;
            warnings.add(
                root.location(),
                fmt::format("the prey of {} includes {}, but no species here has that name",
                            excerpt(hunter.name), excerpt(name)));
        }
    }
}

void warn_of_idle_hunters(const Model& model, const std::vector<Element>& elements,
                          Warnings& warnings) {
    const std::vector<Species>& all = model.settings.conditions().species;
    std::set<std::uint8_t> present;
    for (const Group& group : model.groups) present.insert(group.species);
    for (const std::uint8_t number : present) {
        const Species& hunter = all[number];
        std::vector<std::string_view> grazers;
        for (const std::uint8_t other : present) {
            if (all[other].diet == Diet::grass) grazers.emplace_back(all[other].name);
        }
        if (hunter.diet != Diet::meat || grazers.empty() ||
            std::ranges::any_of(present, [&](std::uint8_t other) { return hunter.prey[other]; }))
            continue;
        const auto group = std::ranges::find(model.groups, number, &Group::species);
        warnings.add(elements[static_cast<std::size_t>(group - model.groups.begin())].location(),
                     fmt::format("{0} has no prey here, since {0}.hunting.prey does not name {1}",
                                 excerpt(hunter.name), one_of(grazers)));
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

std::vector<xml::Assignment> assignments_of(const std::vector<Override>& overrides, bool accepted) {
    std::vector<xml::Assignment> assignments;
    for (const auto& [path, value] : overrides) {
        const auto origin = std::make_shared<xml::Origin>(
            xml::Origin{"", fmt::format("--set {}={}", path, value), accepted});
        assignments.emplace_back(path, value, xml::Place{origin, 0});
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

std::shared_ptr<const Model> load(const std::shared_ptr<Sources>& sources, const std::string& key,
                                  const std::vector<Override>& overrides, Warnings& warnings,
                                  const MapReader& read_map) {
    xml::Node tree = xml::parse(sources->open(key, {}));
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
    add_what_maps_imply(tree, maps);

    SettingsLoader loader(tree, sources);
    std::ignore = root.child("tuning").text_or_empty("file");
    model.name = root.has("name") ? root.required_name("name")
                                  : xml::as_name(std::filesystem::path(key).stem().string());
    model.seed =
        root.count("seed", 0, std::numeric_limits<std::uint64_t>::max()).value_or(model.seed);
    root.read("tick-rate", model.tick_rate_hz, {1, limits::tick_rate_hz, "ticks a second"});
    model.ticks = static_cast<Tick>(
        std::llround(root.number("duration", run_times).value_or(60) * model.tick_rate_hz));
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
    warn_of_idle_goals(model, elements, warnings);
    warn_of_unknown_prey(model, root, warnings);
    warn_of_idle_hunters(model, elements, warnings);
    let_modules_read(&Module::complete_scenario, file, model);
    // A wrong event is an error now, not an hour into the run.
    Settings rehearsal = model.settings;
    for (const Event& event : model.events) rehearsal.set(event.assignment);

    const Conditions& conditions = model.settings.conditions();
    model.start_utc_s = start ? start->utc_s : implied_start_s(conditions.weather, model.land.site);
    model.land.terrain = maps.heights ? Terrain(model.land.field, maps.heights) : make_terrain();
    open_drawn_gateways(conditions.gates, model.land.barriers);
    lay_maps(maps, conditions.gates, model.land, warnings);
    model.land.hang(conditions.gates);
    model.fences = fences_of(model.land);
    require_room_inside(model, elements);
    model.recipe = {key, overrides, sources->files()};
    model.unread_figures = sources->unread();
    return std::make_shared<const Model>(std::move(model));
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
    return load(std::make_shared<Sources>(recipe.files), recipe.scenario, recipe.overrides,
                given_before, {});
}

xml::Node scenario_tree(const Recipe& recipe) {
    xml::Node tree = xml::parse({recipe.scenario, recipe.files.at(recipe.scenario), true});
    apply_to_scenario(tree, assignments_of(recipe.overrides, true));
    return tree;
}

}  // namespace skittish
