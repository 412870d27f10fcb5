#include "world/scenario/scenario.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <limits>

#include "common/limits.hpp"
#include "world/scenario/elements.hpp"

namespace skittish {
namespace {

using xml::Element;

constexpr auto creatable = std::to_array<std::string_view>(
    {"field", "weather", "rules", "air", "grass", "water", "rock", "tree", "wall", "fence", "herd",
     "swarm", "animal", "fold", "ring", "tuning"});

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
void count_animals(Scenario& scenario, const std::vector<Element>& elements) {
    const Vec2 size = scenario.land.field.size();
    double needed_m2 = 0;
    for (std::size_t i = 0; i < elements.size(); ++i) {
        const Group& group = scenario.groups[i];
        const Species& species = scenario.settings.conditions().species[group.species];
        scenario.animals += group.count;
        needed_m2 += (group.flying ? 0 : group.count) *
                     static_cast<double>(square(2 * species.radius_m * (1 + species.spread.size)));
        if (scenario.animals > limits::animals) {
            elements[i].fail("count",
                             fmt::format("expected at most {} animals in all", limits::animals));
        }
        if (scenario.land.fenced && needed_m2 > static_cast<double>(size.x * size.y)) {
            elements[i].fail(
                "count",
                fmt::format("expected no more animals than fit: these need {:.0f} m² to stand in, "
                            "and the field is {} by {} m",
                            std::ceil(needed_m2), size.x, size.y));
        }
    }
}

void warn_of_idle_goals(const Scenario& scenario, const std::vector<Element>& elements,
                        Warnings& warnings) {
    for (std::size_t i = 0; i < elements.size(); ++i) {
        const Group& group = scenario.groups[i];
        const brain::Program& program = scenario.settings.brains().at(group.brain);
        const auto travels = [&](std::uint16_t unit) {
            return program.units[unit].tuning.action == Action::travel;
        };
        if (group.itinerary.goals.empty() || std::ranges::any_of(program.choices, travels))
            continue;
        warnings.add(elements[i].location(),
                     "this animal's brain has no action \"travel\", so it will not go to its goal");
    }
}

void lay_out_formations(Scenario& scenario, const std::vector<Element>& elements,
                        Sources& sources) {
    AnimalId first = 0;
    for (std::size_t i = 0; i < elements.size(); ++i) {
        Group& group = scenario.groups[i];
        const Species& species = scenario.settings.conditions().species[group.species];
        const Performers performers{
            first,        group.count,  species.radius_m * (1 + species.spread.size),
            group.flying, group.centre, scenario.land.barriers.bounds()};
        group.formations = read_formations(elements[i], performers, scenario.seed, sources);
        first += group.count;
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
        return assignment.apply(root) || assignment.create(root, creatable);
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

void read_ending(const Element& root, Scenario& scenario) {
    constexpr auto endings = std::to_array<std::string_view>({"time", "folded"});
    scenario.ticks = static_cast<Tick>(
        std::llround(root.number("duration", run_times).value_or(60) * scenario.tick_rate_hz));
    scenario.until_folded = root.choice("until", endings) == 1;
    if (scenario.until_folded && !root.child("fold").present())
        root.fail("until", "expected a <fold> in the scenario");
}

std::shared_ptr<const Scenario> load(const std::shared_ptr<Sources>& sources,
                                     const std::string& key, const std::vector<Override>& overrides,
                                     Warnings& warnings) {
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
    Scenario scenario{.settings = Settings(tree, sources), .tunings = tunings};
    std::ignore = root.child("tuning").text_or_empty("file");
    scenario.name = root.has("name") ? root.required_name("name")
                                     : xml::as_name(std::filesystem::path(key).stem().string());
    scenario.seed =
        root.count("seed", 0, std::numeric_limits<std::uint64_t>::max()).value_or(scenario.seed);
    root.read("tick-rate", scenario.tick_rate_hz, {1, limits::tick_rate_hz, "ticks a second"});
    read_ending(root, scenario);
    scenario.land = read_layout(root);
    const auto make_terrain =
        read_terrain(root.child("field"), scenario.land.field, scenario.seed, *sources);
    for (const Element& element : root.children({"scenery"}))
        scenario.scenery.push_back(read_scenery(element, *sources));
    for (const std::string_view section : changeable_sections)
        root.child(section).ignore();  // Settings reads these
    for (const Element& gate : root.children({"gate"})) gate.ignore();

    const std::vector<Element> elements = root.children({"herd", "swarm", "animal"});
    std::vector<std::optional<std::size_t>> own_brains;
    for (const Element& element : elements) {
        const Box& bounds = scenario.land.barriers.bounds();
        scenario.groups.push_back(element.name() == "swarm" ? read_swarm(element, bounds, *sources)
                                                            : read_group(element, bounds));
        if (element.name() != "animal") declare_formations(element);
        scenario.groups.back().species = scenario.settings.add_species(element);
        own_brains.push_back(scenario.settings.add_brain(element));
    }
    scenario.settings.add_visitors();
    scenario.events = read_events(root, scenario.tick_rate_hz);
    reader.finish();

    scenario.settings.load(std::move(deeper), warnings);
    for (std::size_t i = 0; i < elements.size(); ++i) {
        const std::size_t species_count = scenario.settings.conditions().species.size();
        scenario.groups[i].brain =
            own_brains[i] ? species_count + own_brains[i].value_or(0) : scenario.groups[i].species;
    }
    count_animals(scenario, elements);
    warn_of_idle_goals(scenario, elements, warnings);
    lay_out_formations(scenario, elements, *sources);
    // A wrong event is an error now, not an hour into the run.
    Settings rehearsal = scenario.settings;
    for (const Event& event : scenario.events) rehearsal.set(event.assignment);

    scenario.land.hang(scenario.settings.conditions().gates);
    scenario.land.terrain = make_terrain();
    scenario.recipe = {key, overrides, sources->files()};
    scenario.unread_figures = sources->unread();
    return std::make_shared<const Scenario>(std::move(scenario));
}

}  // namespace

std::shared_ptr<const Scenario> load_scenario(const std::string& argument,
                                              const std::vector<Override>& overrides,
                                              Warnings& warnings) {
    return load(std::make_shared<Sources>(), key_of_argument(argument, "scenarios"), overrides,
                warnings);
}

std::shared_ptr<const Scenario> parse_scenario(const std::string& name, const std::string& text,
                                               const std::vector<Override>& overrides,
                                               Warnings& warnings) {
    const auto sources = std::make_shared<Sources>();
    sources->provide(name, text);
    return load(sources, name, overrides, warnings);
}

std::shared_ptr<const Scenario> load_scenario(const Recipe& recipe) {
    Warnings given_before;
    return load(std::make_shared<Sources>(recipe.files), recipe.scenario, recipe.overrides,
                given_before);
}

}  // namespace skittish
