#include "world/scenario/settings.hpp"

#include <fmt/core.h>

#include "body/species_file.hpp"
#include "brain/files/format.hpp"
#include "brain/files/thesis.hpp"
#include "common/limits.hpp"
#include "common/text.hpp"

namespace skittish {
namespace {

void read_weather(const xml::Element& element, Weather& weather) {
    element.read("temperature", weather.temperature_c, {-90, 90, "°C"});
    element.read("seasonal-swing", weather.seasonal_swing_c, {-40, 40, "°C"});
    element.read("daily-swing", weather.daily_swing_c, {0, 30, "°C"});
    element.read("lapse-rate", weather.lapse_c_per_m, {-0.01, 0.01, "°C a metre"});
    element.read("day", weather.start_day, {0, 366, "a day of the year"});
    element.read("hour", weather.start_hour, {0, 24, "an hour"});
    element.read("wind-speed", weather.wind_m_per_s, {0, 100, "metres a second"});
    element.read("wind-from", weather.wind_from_degrees, {-360, 360, "a compass bearing"});
}

void read_rules(const xml::Element& element, Rules& rules) {
    element.read("flocking", rules.flocking);
    element.read("escape", rules.escape);
    element.read("emotion", rules.emotion);
    element.read("pheromones", rules.pheromones);
    element.read("grazing", rules.grazing);
    element.read("stamina", rules.stamina);
    element.read("starvation", rules.starvation);
}

Gate read_gate(const xml::Element& element) {
    constexpr xml::Range in_reach{-limits::reach_m, limits::reach_m, "metres"};
    const auto end = [&](std::string_view x, std::string_view y) {
        return Vec2{static_cast<float>(element.required_number(x, in_reach)),
                    static_cast<float>(element.required_number(y, in_reach))};
    };
    Gate gate{end("x1", "y1"), end("x2", "y2")};
    element.read("open", gate.open);
    if (element.has("name")) gate.name = element.required_name("name");
    return gate;
}

Conditions read_sections(const xml::Node& sections) {
    xml::Reader reader(sections, "scenario");
    Conditions conditions;
    read_weather(reader.root().child("weather"), conditions.weather);
    read_rules(reader.root().child("rules"), conditions.rules);
    const xml::Element air = reader.root().child("air");
    air.read("width", conditions.diffusion.first_width_m, {0.05, 10, "metres"});
    air.read("spread", conditions.diffusion.spread_m_per_s, {0.05, 20, "metres a second"});
    air.read("lifetime", conditions.diffusion.lifetime_s, {0.1, 600, "seconds"});
    air.read("molecule", conditions.diffusion.molecule_daltons, {1, 1e6, "daltons"});
    air.read("sniff-rate", conditions.sniff_rate_hz,
             {0.1, limits::tick_rate_hz, "sniffs a second"});
    const xml::Element grass = reader.root().child("grass");
    grass.read("cover", conditions.sward.cover, {0, 1});
    grass.read("regrowth", conditions.sward.regrowth_s, {1, 1e9, "seconds"});
    for (const xml::Element& gate : reader.root().children({"gate"})) {
        if (conditions.gates.size() == limits::gates)
            gate.fail({}, fmt::format("expected at most {} of these", limits::gates));
        conditions.gates.push_back(read_gate(gate));
    }
    reader.finish();
    return conditions;
}

/// The part of a <swarm> that can change. The second, if it has no name, answers to "swarm-2".
xml::Node changeable_part(xml::Node swarm, std::size_t number) {
    constexpr auto fixed =
        std::to_array<std::string_view>({"species", "brain", "count", "heading", "pace"});
    std::erase_if(swarm.attributes,
                  [&](const xml::Attribute& one) { return index_of(fixed, one.name).has_value(); });
    std::erase_if(swarm.children, [](const xml::Node& child) { return child.name == "formation"; });
    if (number > 1 && swarm.find("name") == nullptr)
        swarm.set("name", fmt::format("swarm-{}", number), swarm.place);
    return swarm;
}

bool is_named(const xml::Node& node, std::string_view name) {
    const xml::Attribute* const attribute = node.find("name");
    return attribute != nullptr && attribute->value == name;
}

std::vector<std::string> emotions_of(const brain::Program& program) {
    std::vector<std::string> names;
    for (const auto& unit : program.units) {
        if (unit.part == brain::Part::emotion) names.push_back(brain::emotion_name(unit.name));
    }
    return names;
}

}  // namespace

Settings::Settings(const xml::Node& scenario, std::shared_ptr<Sources> sources)
    : sources_(std::move(sources)),
      sections_{.name = scenario.name, .place = scenario.place},
      emotions_(basic_emotions.begin(), basic_emotions.end()) {
    std::ranges::copy_if(
        scenario.children, std::back_inserter(sections_.children), [](const xml::Node& child) {
            return index_of(changeable_sections, child.name) || child.name == "gate";
        });
    for (const xml::Node& child : scenario.children) {
        if (child.name == "swarm")
            swarm_nodes_.push_back(changeable_part(child, swarm_nodes_.size() + 1));
    }
}

std::uint8_t Settings::add_species(const xml::Element& element) {
    const xml::Place& place = element.place("species");
    const Source source = sources_->open_named(
        place.origin->key, "species",
        element.text("species").value_or(element.name() == "swarm" ? "bee" : "sheep"),
        place.location());
    const std::size_t index = add_species(source);
    if (index >= limits::species)
        element.fail("species", fmt::format("expected at most {} species", limits::species));
    return static_cast<std::uint8_t>(index);
}

std::size_t Settings::add_species(const Source& source) {
    const std::size_t index = intern(species_keys_, source.key);
    if (index == species_files_.size()) species_files_.push_back(xml::parse(source));
    return index;
}

void Settings::add_visitors() {
    for (const std::string_view name : {"wolf", "person"}) {
        const bool known = std::ranges::any_of(
            species_files_, [&](const xml::Node& file) { return is_named(file, name); });
        if (!known)
            add_species(sources_->open_named("", "species", name, sections_.place.location()));
    }
}

std::optional<std::size_t> Settings::add_brain(const xml::Element& element) {
    const auto name = element.text("brain");
    if (!name) return std::nullopt;
    const xml::Place& place = element.place("brain");
    const Source source =
        sources_->open_named(place.origin->key, "brains", *name, place.location());
    if (const auto known = index_of(std::views::transform(herd_brains_, &Source::key), source.key))
        return known;
    if (herd_brains_.size() >= limits::brains)
        element.fail("brain", fmt::format("expected at most {} brains", limits::brains));
    herd_brains_.push_back(source);
    return herd_brains_.size() - 1;
}

/// The thesis's files become a <brain>, so that a PATH reaches into them too.
xml::Node Settings::open_brain(const Source& source, Warnings& warnings) const {
    xml::Node root = xml::parse(source);
    const brain::Program program = brain::load(root, *sources_, warnings);
    if (!brain::thesis::is_thesis_file(root)) return root;
    return xml::parse({source.key, source.shown, brain::to_xml(program), source.accepted});
}

void Settings::load(std::vector<xml::Assignment> overrides, Warnings& warnings) {
    std::erase_if(overrides, [this](const xml::Assignment& assignment) {
        return apply_to_species(assignment);
    });
    for (const xml::Node& species : species_files_) {
        xml::Reader reader(species, "species");
        const xml::Element root = reader.root();
        const bool hunts = lower_case(root.text("diet").value_or("")) == "meat";
        const xml::Place& place = root.place("brain");
        const std::string name = root.text("brain").value_or(hunts ? "hunter" : "grazer");
        brain_files_.push_back(open_brain(
            sources_->open_named(place.origin->key, "brains", name, place.location()), warnings));
    }
    for (const Source& source : herd_brains_) brain_files_.push_back(open_brain(source, warnings));
    herd_brains_.clear();
    for (const xml::Assignment& assignment : overrides) {
        if (!apply_to_brains(assignment))
            fail_to_find(assignment, "an element of the scenario, its species or their brains");
    }
    read();
}

void Settings::set(const xml::Assignment& assignment) {
    if (index_of(std::array{"name", "brain", "file", "figure", "presets"}, assignment.attribute)) {
        throw InputError(
            assignment.place.location(),
            fmt::format("expected a value that can change during a run, "
                        "which {}{} cannot",
                        assignment.attribute.ends_with('s') ? "" : "a ", assignment.attribute));
    }
    Settings changed = *this;
    const bool found =
        (assignment.steps.back() != "scenario" && assignment.apply(changed.sections_)) ||
        assignment.create(changed.sections_, changeable_sections) ||
        changed.apply_to_swarms(assignment) || changed.apply_to_species(assignment) ||
        changed.apply_to_brains(assignment);
    if (!found)
        fail_to_find(assignment,
                     "what can change during a run: weather, rules, air, grass, a gate, a swarm, "
                     "a species or a brain");
    changed.read();
    if (changed.emotions_ != emotions_) {
        throw InputError(assignment.place.location(),
                         "expected an emotion that bodies respond to from the start");
    }
    const auto shape = [](const brain::Program& program) {
        return std::pair(program.state_rows, program.senses.size());
    };
    if (!std::ranges::equal(changed.brains_, brains_, {}, shape, shape))
        throw InputError(assignment.place.location(),
                         "expected a change that leaves a brain its size");
    *this = std::move(changed);
}

/// A new mood brings its own values, so those given for the last are dropped.
bool Settings::apply_to_swarms(const xml::Assignment& assignment) {
    for (xml::Node& swarm : swarm_nodes_) {
        if (!assignment.apply(swarm)) continue;
        std::erase_if(swarm.attributes, [&](const xml::Attribute& one) {
            return assignment.attribute == "mood" && index_of(flight::parameter_names, one.name);
        });
        return true;
    }
    return false;
}

bool Settings::apply_to_species(const xml::Assignment& assignment) {
    return std::ranges::any_of(species_files_,
                               [&](xml::Node& file) { return assignment.apply(file); }) ||
           std::ranges::any_of(species_files_, [&](xml::Node& file) {
               return assignment.create(file, species_sections);
           });
}

bool Settings::apply_to_brains(const xml::Assignment& assignment) {
    for (std::size_t i = 0; i < species_files_.size(); ++i) {
        if (is_named(species_files_[i], assignment.steps.front()))
            return assignment.apply(brain_files_[i], 1);
    }
    return std::ranges::any_of(brain_files_,
                               [&](xml::Node& file) { return assignment.apply(file); });
}

void Settings::fail_to_find(const xml::Assignment& assignment, std::string_view expected) const {
    std::vector<std::string_view> words(changeable_sections.begin(), changeable_sections.end());
    words.insert(words.end(), {"scenario", "field", "herd", "animal", "water", "rock", "tree",
                               "wall", "fence", "fold", "tuning"});
    xml::collect_steps(sections_, words);
    for (const auto* files : {&swarm_nodes_, &species_files_, &brain_files_}) {
        for (const xml::Node& file : *files) xml::collect_steps(file, words);
    }
    const auto unknown = std::ranges::find_if(
        assignment.steps, [&](const std::string& step) { return !index_of(words, step); });
    const std::string& step =
        unknown == assignment.steps.end() ? assignment.steps.back() : *unknown;
    const auto nearest = nearest_word(step, words);
    throw InputError(
        assignment.place.location(),
        fmt::format("cannot set {} of {}: expected {}{}", excerpt(assignment.attribute),
                    excerpt(step), expected,
                    nearest && nearest != step ? fmt::format("; did you mean {}?", *nearest) : ""));
}

void Settings::read() {
    conditions_ = read_sections(sections_);
    swarms_.clear();
    for (const xml::Node& swarm : swarm_nodes_) {
        xml::Reader reader(swarm, "swarm");
        swarms_.push_back(flight::read_orders(reader.root(), *sources_));
        reader.finish();
    }
    brains_.clear();
    for (const xml::Node& file : brain_files_) brains_.push_back(brain::read(file));
    for (std::size_t i = 0; i < species_files_.size(); ++i) {
        Species species =
            read_species(species_files_[i], *sources_, emotions_of(brains_[i]), emotions_);
        if (std::ranges::count(conditions_.species, species.name, &Species::name) > 0) {
            throw InputError(
                species_files_[i].place.location(),
                fmt::format("expected a name of its own, but another species here is called {}",
                            species.name));
        }
        conditions_.species.push_back(std::move(species));
    }
}

}  // namespace skittish
