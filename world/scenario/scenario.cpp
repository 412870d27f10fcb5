#include "world/scenario/scenario.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <functional>
#include <limits>

#include "common/limits.hpp"
#include "common/maths/portable.hpp"

namespace skittish {
namespace {

using xml::Element;
using xml::Range;

constexpr Range anywhere{-limits::reach_m, limits::reach_m, "metres"};
constexpr Range altitudes{-limits::altitude_m, limits::altitude_m, "metres"};
constexpr Range times{0, limits::duration_s, "seconds"};
constexpr auto creatable = std::to_array<std::string_view>(
    {"field", "weather", "rules", "air", "grass", "water", "rock", "tree", "wall", "fence", "herd",
     "swarm", "animal", "fold", "ring", "tuning"});

/// What a herd has when it is given no size: about the spacing of sheep at pasture.
constexpr double default_room_m2 = 30;

Vec2 read_point(const Element& element, std::string_view x, std::string_view y, Vec2 point = {}) {
    element.read(x, point.x, anywhere);
    element.read(y, point.y, anywhere);
    return point;
}

Barrier read_barrier(const Element& element) {
    if (element.name() != "wall" && element.name() != "fence") {
        const Vec2 centre = read_point(element, "x", "y");
        Barrier barrier{Barrier::Kind::rock, centre, centre, 1};
        if (element.name() == "water") barrier = {Barrier::Kind::water, centre, centre, 5};
        if (element.name() == "tree") barrier = {Barrier::Kind::tree, centre, centre, 0.3F};
        element.read("radius", barrier.radius_m, {0.01, limits::reach_m, "metres"});
        return barrier;
    }
    const bool wall = element.name() == "wall";
    const Vec2 a = read_point(element, "x1", "y1");
    const Vec2 b = read_point(element, "x2", "y2", element.has("y2") ? a : a + Vec2{10, 0});
    return {wall ? Barrier::Kind::wall : Barrier::Kind::fence, a, b, wall ? 0.15F : 0.05F};
}

/// Places that stop no body.
void read_landmarks(const Element& root, Landscape& land) {
    constexpr Range radii{0.01, limits::reach_m, "metres"};
    const Element fold = root.child("fold");
    Fold pen{read_point(fold, "x", "y")};
    fold.read("radius", pen.radius_m, radii);
    if (fold.present()) land.fold = pen;
    const Element ring = root.child("ring");
    Ring course{read_point(ring, "x", "y")};
    ring.read("radius", course.radius_m, radii);
    ring.read("limit", course.limit_s, {0.01, limits::duration_s, "seconds"});
    if (ring.present()) land.ring = course;
    for (const Element& beacon : root.children({"beacon"})) {
        if (land.beacons.size() == limits::beacons)
            beacon.fail({}, fmt::format("expected at most {} of these", limits::beacons));
        land.beacons.push_back(read_point(beacon, "x", "y"));
    }
}

/// All but the terrain, which may take a while to make.
Landscape read_layout(const Element& root) {
    const Element field = root.child("field");
    Vec2 size{200, 200};
    field.read("width", size.x, {1, limits::field_side_m, "metres"});
    field.read("depth", size.y, {1, limits::field_side_m, "metres"});
    Landscape land{.field = {size * -0.5F, size * 0.5F}};
    field.read("fenced", land.fenced);

    std::vector<Barrier> barriers;
    for (const Element& element : root.children({"water", "rock", "tree", "wall", "fence"})) {
        barriers.push_back(read_barrier(element));
        if (barriers.back().kind != Barrier::Kind::water) continue;
        land.ponds.push_back(barriers.back());
        if (land.ponds.size() > limits::ponds)
            element.fail({}, fmt::format("expected at most {} of these", limits::ponds));
    }
    read_landmarks(root, land);
    land.barriers =
        Barriers(std::move(barriers), land.fenced ? land.field : Box{}.grown(limits::reach_m));
    return land;
}

std::function<Terrain()> read_terrain(const Element& field, const Box& area, std::uint64_t seed,
                                      Sources& sources) {
    const auto map = field.text("height-map");
    float altitude_m = 0;
    float relief_m = map ? 10 : 0;
    float hill_width_m = 60;
    field.read("altitude", altitude_m, altitudes);
    field.read("relief", relief_m, {0, limits::altitude_m, "metres"});
    field.read("hill-width", hill_width_m, {1, limits::field_side_m, "metres"});
    if (map) {
        const Location where = field.location("height-map");
        const Source image =
            sources.open_beside(field.place("height-map").origin->key, *map, where);
        return [=] { return Terrain::height_map(area, altitude_m, relief_m, image, where); };
    }
    return [=] {
        return relief_m > 0 ? Terrain::hills(area, altitude_m, relief_m, hill_width_m, seed)
                            : Terrain(altitude_m);
    };
}

Scenery read_scenery(const Element& element, Sources& sources) {
    const Location where = element.location("model");
    Scenery scenery{
        sources
            .open_beside(element.place("model").origin->key, element.required_text("model"), where)
            .key,
        where, read_point(element, "x", "y")};
    element.read("z", scenery.above_ground_m, altitudes);
    element.read("heading", scenery.heading_degrees, {-360, 360, "degrees"});
    element.read("scale", scenery.scale, {1e-6, 1e6});
    return scenery;
}

std::vector<Waypoint> read_waypoints(const Element& animal, Vec2 start) {
    std::vector<Waypoint> path;
    for (const Element& element : animal.children({"waypoint"})) {
        const double earliest_s = path.empty() ? 0 : path.back().time_s;
        const double time_s =
            element.number("t", times).value_or(path.empty() ? 0 : earliest_s + 10);
        if (time_s < earliest_s)
            element.fail("t", fmt::format("expected {} or later, the time of the waypoint before",
                                          earliest_s));
        path.push_back(
            {time_s, read_point(element, "x", "y", path.empty() ? start : path.back().place)});
    }
    if (!path.empty() && path.front().time_s > 0 && (animal.has("x") || animal.has("y")))
        path.insert(path.begin(), {0, start});
    return path;
}

void read_herd(const Element& element, Group& group) {
    constexpr Range extent{0, limits::field_side_m, "metres"};
    group.count =
        static_cast<std::uint32_t>(element.count("count", 0, limits::animals).value_or(20));
    if (element.has("width") || element.has("depth")) {
        if (element.has("radius"))
            element.fail("radius", "expected a radius, or a width and a depth, but not both");
        const auto width = element.number("width", extent);
        const auto depth = element.number("depth", extent);
        group.size_m = {static_cast<float>(width.value_or(depth.value_or(0))),
                        static_cast<float>(depth.value_or(width.value_or(0)))};
    } else {
        group.radius_m = element.number("radius", extent)
                             .value_or(std::sqrt(group.count * default_room_m2 / portable::pi));
    }
}

void read_centre(const Element& element, const Box& bounds, Group& group) {
    constexpr std::string_view unit = "a place in the field, in metres";
    element.read("x", group.centre.x, {bounds.low.x, bounds.high.x, unit});
    element.read("y", group.centre.y, {bounds.low.y, bounds.high.y, unit});
}

Group read_swarm(const Element& element, const Box& bounds, Sources& sources) {
    Group group{.flying = true};
    group.count =
        static_cast<std::uint32_t>(element.count("count", 0, limits::fliers).value_or(30));
    group.heading_degrees = element.number("heading", {-360, 360, "degrees"});
    element.read("pace", group.pace, {0, 10});
    read_centre(element, bounds, group);
    // Settings reads these too. Here a misspelt name is told from all that a swarm can have.
    std::ignore = flight::read_orders(element, sources);
    return group;
}

Group read_group(const Element& element, const Box& bounds) {
    Group group;
    group.centre = read_point(element, "x", "y");
    group.z = element.number("z", {altitudes.low, 2 * altitudes.high, "metres"});
    group.heading_degrees = element.number("heading", {-360, 360, "degrees"});
    if (element.name() == "herd") {
        read_herd(element, group);
    } else {
        group.waypoints = read_waypoints(element, group.centre);
    }
    element.read("strength", group.strength, {0, 1});
    element.read("pace", group.pace, {0, 10});
    group.itinerary = read_itinerary(element, group.count, bounds);
    if (!group.scripted()) read_centre(element, bounds, group);
    return group;
}

std::vector<Event> read_events(const Element& root, double tick_rate_hz) {
    std::vector<Event> events;
    for (const Element& element : root.children({"event"})) {
        if (events.size() == limits::events)
            element.fail({}, fmt::format("expected at most {} events", limits::events));
        const double at_s = element.number("at", times).value_or(0);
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

std::vector<xml::Assignment> assignments_of(const std::vector<Override>& overrides) {
    std::vector<xml::Assignment> assignments;
    for (const auto& [path, value] : overrides) {
        const auto origin =
            std::make_shared<xml::Origin>(xml::Origin{"", fmt::format("--set {}={}", path, value)});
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
std::vector<Tuning> open_tunings(xml::Node root, const std::vector<xml::Assignment>& overrides,
                                 Sources& sources) {
    apply_to_scenario(root, overrides);
    xml::Reader reader(root, "scenario");
    const Element tuning = reader.root().child("tuning");
    const std::string file = tuning.text("file").value_or("");
    if (file.empty()) return {};
    const xml::Place& place = tuning.place("file");
    return read_tunings(
        xml::parse(sources.open_named(place.origin->key, "tunings", file, place.location())));
}

void read_ending(const Element& root, Scenario& scenario) {
    constexpr auto endings = std::to_array<std::string_view>({"time", "folded"});
    scenario.ticks = static_cast<Tick>(
        std::llround(root.number("duration", times).value_or(60) * scenario.tick_rate_hz));
    scenario.until_folded = root.choice("until", endings) == 1;
    if (scenario.until_folded && !root.child("fold").present())
        root.fail("until", "expected a <fold> in the scenario");
}

std::shared_ptr<const Scenario> load(const std::shared_ptr<Sources>& sources,
                                     const std::string& key, const std::vector<Override>& overrides,
                                     Warnings& warnings) {
    xml::Node tree = xml::parse(sources->open(key, {}));
    // The user's own overrides come last, and so win.
    const std::vector<xml::Assignment> own = assignments_of(overrides);
    const std::vector<Tuning> tunings = open_tunings(tree, own, *sources);
    std::vector<xml::Assignment> all;
    all.reserve(tunings.size() + own.size());
    for (const Tuning& tuning : tunings) all.emplace_back(tuning.path, tuning.value, tuning.place);
    all.insert(all.end(), own.begin(), own.end());
    std::vector<xml::Assignment> deeper = apply_to_scenario(tree, std::move(all));
    xml::Reader reader(tree, "scenario");
    const Element root = reader.root();
    Scenario scenario{.settings = Settings(tree, sources), .tunings = tunings};
    std::ignore = root.child("tuning").text("file");
    scenario.name =
        root.has("name") ? root.required_name("name") : std::filesystem::path(key).stem().string();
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
    lay_out_formations(scenario, elements, *sources);
    // A wrong event is an error now, not an hour into the run.
    Settings rehearsal = scenario.settings;
    for (const Event& event : scenario.events) rehearsal.set(event.assignment);

    scenario.land.hang(scenario.settings.conditions().gates);
    scenario.land.terrain = make_terrain();
    scenario.recipe = {key, overrides, sources->files()};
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
