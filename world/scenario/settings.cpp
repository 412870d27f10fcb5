#include "world/scenario/settings.hpp"

#include <fmt/core.h>

#include "body/species_file.hpp"
#include "brain/files/format.hpp"
#include "common/limits.hpp"
#include "common/text.hpp"
#include "world/module.hpp"
#include "world/scenario/trait_finder.hpp"

namespace skittish {
namespace {

void read_weather(const xml::Element& element, Weather& weather) {
    element.read("temperature", weather.temperature_c, {-90, 90, "°C"});
    element.read("seasonal-swing", weather.seasonal_swing_c, {-40, 40, "°C"});
    element.read("daily-swing", weather.daily_swing_c, {0, 30, "°C"});
    element.read("lapse-rate", weather.lapse_c_per_m, {-0.01, 0.01, "°C a metre"});
    element.read("year", weather.year, {1801, 2199, "a year"});
    element.read("day", weather.start_day, {0, 367, "a day of the year"});
    element.read("hour", weather.start_hour, {0, 24, "an hour"});
    element.read("latitude", weather.latitude_degrees, {-90, 90, "degrees north"});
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
    element.read("routes", rules.routes);
    element.read("hills-hide", rules.hills_hide);
    element.read("slope", rules.slope);
    element.read("sight-alarm", rules.sight_alarm);
    element.read("calls", rules.calls);
    element.read("copying", rules.copying);
    element.read("vigilance", rules.vigilance);
    element.read("packs", rules.packs);
}

Gate read_gate(const xml::Element& element) {
    constexpr xml::Range in_reach{-limits::reach_m, limits::reach_m, "metres"};
    const auto end = [&](std::string_view x, std::string_view y) {
        return Vec2{static_cast<float>(element.required_number(x, in_reach)),
                    static_cast<float>(element.required_number(y, in_reach))};
    };
    Gate gate{end("x1", "y1"), end("x2", "y2")};
    if (element.has("name")) gate.name = element.required_name("name");
    return gate;
}

void read_sections(const xml::Element& root, Conditions& conditions) {
    read_weather(root.child("weather"), conditions.weather);
    read_rules(root.child("rules"), conditions.rules);
    const xml::Element air = root.child("air");
    air.read("width", conditions.diffusion.first_width_m, {0.05, 10, "metres"});
    air.read("spread", conditions.diffusion.spread_m_per_s, {0.05, 20, "metres a second"});
    air.read("lifetime", conditions.diffusion.lifetime_s, {0.1, 600, "seconds"});
    air.read("molecule", conditions.diffusion.molecule_daltons, {1, 1e6, "daltons"});
    air.read("sniff-rate", conditions.sniff_rate_hz,
             {0.1, limits::tick_rate_hz, "sniffs a second"});
    const xml::Element grass = root.child("grass");
    grass.read("cover", conditions.grass.cover, {0, 1});
    grass.read("regrowth", conditions.grass.regrowth_s, {1, 1e9, "seconds"});
    const std::vector<xml::Element> gates = root.children({"gate"});
    for (std::size_t i = 0; i < gates.size(); ++i) gates[i].read("open", conditions.gates[i].open);
}

std::vector<Gate> read_gates(const xml::Element& root) {
    std::vector<Gate> gates;
    for (const xml::Element& gate : root.children({"gate"})) {
        if (gates.size() == limits::gates)
            gate.fail({}, fmt::format("expected at most {} of these", limits::gates));
        gates.push_back(read_gate(gate));
    }
    return gates;
}

std::vector<std::string> emotions_of(const brain::Program& program) {
    std::vector<std::string> names;
    for (const auto& unit : program.units) {
        if (unit.part == brain::Part::emotion) names.push_back(brain::emotion_name(unit.name));
    }
    return names;
}

/// The node of `copy` that stands where `node` does in `original`. The copy may have gained
/// children.
// NOLINTNEXTLINE(misc-no-recursion): bounded by limits::xml_depth
const xml::Node* counterpart(const xml::Node* node, const xml::Node& original,
                             const xml::Node& copy) {
    if (node == &original) return &copy;
    for (std::size_t i = 0; i < original.children.size(); ++i) {
        if (const xml::Node* const found =
                counterpart(node, original.children[i], copy.children[i]))
            return found;
    }
    return nullptr;
}

}  // namespace

Settings::Settings(SettingsFiles files)
    : files_(std::make_shared<const SettingsFiles>(std::move(files))),
      emotions_(basic_emotions.begin(), basic_emotions.end()) {
    using enum SettingsFiles::File::Kind;
    // A species may name the emotions of its brain.
    for (const auto kind : {sections, group, brain, species}) {
        for (const SettingsFiles::File& file : files_->all) {
            if (file.kind == kind) read(file);
        }
    }
    scenario_brains_ = brains_.size();
    settle_who_eats_whom(conditions_.species);
}

void Settings::read(const SettingsFiles::File& file) {
    using Kind = SettingsFiles::File::Kind;
    if (file.kind == Kind::brain) {
        brains_.push_back(brain::read(file.tree, sense_names()));
        return;
    }
    xml::Reader reader(file.tree, file.kind == Kind::species ? "species" : file.tree.name);
    const xml::Element root = reader.root();
    if (file.kind == Kind::sections) conditions_.gates = read_gates(root);
    if (file.kind == Kind::group) file.group->read_structure(root, *files_->sources, modules_);
    if (file.kind == Kind::species) {
        const std::vector<std::string> felt = emotions_of(brains_[file.number]);
        Species species =
            read_species_structure(root, {sense_names(), felt, &emotions_}, *files_->sources);
        if (std::ranges::count(conditions_.species, species.name, &Species::name) > 0) {
            throw InputError(
                file.tree.place.location(),
                fmt::format("expected a name of its own, but another species here is called {}; "
                            "`skittish new` makes a copy of a shipped one under a new name",
                            species.name));
        }
        conditions_.species.push_back(std::move(species));
    }
    read_values(file, root);
    if (file.kind == Kind::species) vary_traits(file, root);
    reader.finish();
}

void Settings::vary_traits(const SettingsFiles::File& file, const xml::Element& root) {
    using File = SettingsFiles::File;
    const auto brain = std::ranges::find_if(files_->all, [&](const File& other) {
        return other.kind == File::Kind::brain && other.number == file.number;
    });
    Species& species = conditions_.species[file.number];
    TraitFinder finder(
        file, *brain, [this](const File& one, const xml::Element& top) { read_values(one, top); },
        species, brains_[file.number]);
    for (const Module* const module : all_modules()) {
        if (module->vary_traits != nullptr) module->vary_traits(root, finder, species);
    }
}

void Settings::read_values(const SettingsFiles::File& file, const xml::Element& root) {
    switch (file.kind) {
        using enum SettingsFiles::File::Kind;
        case sections: read_sections(root, conditions_); break;
        case group: file.group->read_values(root, file.number, modules_); break;
        case brain: brain::read_values(root, brains_[file.number]); break;
        case species:
            read_species_values(root, conditions_.species[file.number]);
            for (const Module* const module : all_modules()) {
                if (module->read_species != nullptr)
                    module->read_species(root, conditions_.species[file.number]);
            }
    }
}

bool Settings::write_value(const SettingsFiles::Target& target, const xml::Assignment& assignment) {
    if (target.element == nullptr) return false;
    const SettingsFiles::File& file = files_->all[target.file];
    const xml::Attribute changed{assignment.attribute, std::string(trimmed(assignment.value)),
                                 assignment.place};
    xml::Reader reader(file.tree, *target.element, changed);
    read_values(file, reader.root());
    if (!changed.read) return false;
    std::erase_if(written_, [&](const Written& old) {
        return old.target.element == target.element &&
               old.assignment.attribute == assignment.attribute;
    });
    written_.push_back({target, assignment});
    return true;
}

Settings Settings::read_again_with(const SettingsFiles::Target& target,
                                   const xml::Assignment& assignment) const {
    const auto in_copy = [this](const SettingsFiles::Target& old, const SettingsFiles& copy) {
        return SettingsFiles::Target{old.file, counterpart(old.element, files_->all[old.file].tree,
                                                           copy.all[old.file].tree)};
    };
    SettingsFiles files = *files_;
    files.write(in_copy(target, files), assignment);
    Settings changed(std::move(files));
    for (const Written& old : written_)
        changed.write_value(in_copy(old.target, *changed.files_), old.assignment);

    if (changed.emotions_ != emotions_)
        throw InputError(assignment.place.location(),
                         "expected an emotion that bodies respond to from the start");
    const auto heredity = [](const Species& kind) { return std::tie(kind.breeds, kind.traits); };
    if (!std::ranges::equal(changed.conditions_.species, conditions_.species, {}, heredity,
                            heredity))
        throw InputError(assignment.place.location(),
                         "which species breed, and their genes' paths and bounds, cannot change "
                         "during a run");
    const auto shape = [](const brain::Program& program) {
        return std::pair(program.state_rows, program.senses.size());
    };
    if (!std::ranges::equal(changed.brains_, scenario_brains(), {}, shape, shape))
        throw InputError(assignment.place.location(),
                         "expected a change that leaves a brain its size");
    std::ranges::copy(uploaded_brains(), std::back_inserter(changed.brains_));
    changed.brains_revision_ = brains_revision_;
    return changed;
}

Settings::Change Settings::set(const xml::Assignment& assignment) {
    if (index_of(std::array{"name", "brain", "file", "figure", "presets"}, assignment.attribute)) {
        throw InputError(
            assignment.place.location(),
            fmt::format("expected a value that can change during a run, "
                        "which {}{} cannot",
                        assignment.attribute.ends_with('s') ? "" : "a ", assignment.attribute));
    }
    const SettingsFiles::Target target =
        files_->find(assignment,
                     "what can change during a run: weather, rules, air, grass, a gate, a swarm, a "
                     "species or a brain");
    const bool is_value = write_value(target, assignment);
    if (!is_value) *this = read_again_with(target, assignment);
    if (files_->all[target.file].kind == SettingsFiles::File::Kind::brain) ++brains_revision_;
    return is_value ? Change::value : Change::structure;
}

void Settings::require_room_for(const brain::Program& program) const {
    if (uploaded_brains().size() >= limits::brain_processes &&
        !index_of(uploaded_brains(), program))
        throw InputError("this world has as many uploaded brains as it can take");
}

std::uint16_t Settings::adopt(const brain::Program& program) {
    require_room_for(program);
    const std::size_t number =
        scenario_brains_ + index_of(uploaded_brains(), program).value_or(uploaded_brains().size());
    if (number == brains_.size()) brains_.push_back(program);
    return static_cast<std::uint16_t>(number);
}

}  // namespace skittish
