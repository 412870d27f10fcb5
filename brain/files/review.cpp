#include "brain/files/review.hpp"

#include <fmt/core.h>

#include <set>

#include "common/text.hpp"

namespace skittish::brain {
namespace {

using Unit = Definition::Unit;
using Input = Definition::Input;

const Unit* find(const Definition& definition, const std::string& name) {
    const auto found = std::ranges::find(definition.units, name, &Unit::name);
    return found == definition.units.end() ? nullptr : &*found;
}

bool is_sensor(const Unit* unit, std::initializer_list<std::string_view> senses) {
    return unit != nullptr && unit->part == Part::sensor && !unit->parameters.feeling &&
           index_of(senses, unit->sense);
}

bool is_fear(const Unit* unit) {
    return unit != nullptr && unit->part == Part::emotion && emotion_name(unit->name) == "fear";
}

bool feeds_something(const Definition& definition, const Unit& unit) {
    return std::ranges::any_of(definition.units, [&](const Unit& other) {
        return std::ranges::any_of(other.inputs, [&](const Input& input) {
            return input.from == unit.name || input.times == unit.name;
        });
    });
}

/// The most that an input can add to a sum.
float greatest(const Definition& definition, const Input& input) {
    float scale = input.weight;
    bool either_sign = false;
    for (const Unit* source : {find(definition, input.from), find(definition, input.times)}) {
        if (source == nullptr || source->part != Part::sensor) continue;
        scale *= source->parameters.weight.usual;
        either_sign = either_sign || source->sense == "boldness";
    }
    return either_sign ? std::abs(scale) : std::max(scale, 0.0F);
}

void review_repeats(const Unit& unit, Warnings& warnings) {
    std::set<std::pair<std::string_view, std::string_view>> seen;
    for (const Input& input : unit.inputs) {
        if (seen.emplace(input.from, input.times).second) continue;
        warnings.add(input.where,
                     fmt::format("{} lists {} twice; the weights add up", unit.name, input.from));
    }
}

void review_drive(const Definition& definition, const Unit& drive, Warnings& warnings) {
    const auto lowers = [](const Input& input) { return input.weight < 0; };
    if (drive.parameters.bias.usual <= 0 || std::ranges::any_of(drive.inputs, lowers)) return;
    warnings.add(
        drive.where,
        fmt::format("{} grows and no input lowers it, so it is never satisfied", drive.name));
    for (const Input& input : drive.inputs) {
        if (is_sensor(find(definition, input.from), {"chewing", "swallowing", "flight-zone"})) {
            warnings.add(input.where, fmt::format("{} raises {}; the sign looks backwards",
                                                  input.from, drive.name));
        }
    }
}

void review_emotion(const Definition& definition, const Unit& emotion, Warnings& warnings) {
    float most = emotion.parameters.bias.usual;
    for (const Input& input : emotion.inputs) most += greatest(definition, input);
    if (most < emotion.parameters.threshold.usual) {
        warnings.add(
            emotion.where,
            fmt::format("the inputs of {} add up to {:.3g} at most, below its threshold of {}",
                        emotion.name, most, emotion.parameters.threshold.usual));
    }
}

/// Whether the node is, or excites, one that eats or drinks, and none that does anything else.
// NOLINTNEXTLINE(misc-no-recursion): the layers are three deep
bool leads_only_to_feeding(const Definition& definition, const Unit& node) {
    if (node.part == Part::bottom)
        return node.parameters.action == Action::graze || node.parameters.action == Action::drink;
    bool feeds = false;
    for (const Unit& below : definition.units) {
        const auto excited = [&](const Input& input) {
            return input.from == node.name && input.weight > 0;
        };
        if (below.part <= node.part || std::ranges::none_of(below.inputs, excited)) continue;
        if (leads_only_to_feeding(definition, below)) {
            feeds = true;
        } else if (below.part == Part::bottom || feeds_something(definition, below)) {
            return false;
        }
    }
    return feeds;
}

void review_node(const Definition& definition, const Unit& node, Warnings& warnings) {
    const Input* parent = nullptr;
    bool excited_from_above = false;
    for (const Input& input : node.inputs) {
        const Unit* const source = find(definition, input.from);
        if (source != nullptr && source->part >= Part::top && source->part < node.part) {
            parent = &input;
            excited_from_above = excited_from_above || input.weight > 0;
        }
        const bool danger = is_fear(source) || is_sensor(source, {"flight-zone", "predator"});
        if (danger && input.weight > 0 && input.times.empty() &&
            leads_only_to_feeding(definition, node)) {
            warnings.add(input.where, fmt::format("{} excites {}, so danger makes the animal feed; "
                                                  "the sign looks backwards",
                                                  input.from, node.name));
        }
    }
    if (parent != nullptr && !excited_from_above) {
        warnings.add(parent->where,
                     fmt::format("{} only inhibits {}, the node below it; the sign looks backwards",
                                 parent->from, node.name));
    }
}

}  // namespace

void review_units(const Definition& definition, Warnings& warnings) {
    for (const Unit& unit : definition.units) {
        review_repeats(unit, warnings);
        if (unit.part == Part::drive) review_drive(definition, unit, warnings);
        if (unit.part == Part::emotion) review_emotion(definition, unit, warnings);
        if (unit.part >= Part::top) review_node(definition, unit, warnings);
    }
}

void review_wiring(const Definition& definition, Warnings& warnings) {
    const auto can = [&](Action action) {
        return std::ranges::any_of(definition.units, [action](const Unit& unit) {
            return unit.part == Part::bottom && unit.parameters.action == action;
        });
    };
    const bool flees = can(Action::flee) || can(Action::avoid);
    const bool hunts = can(Action::chase);  // and may fear only losing
    for (const Unit& unit : definition.units) {
        if (is_fear(&unit) && !flees && !hunts) {
            warnings.add(unit.where,
                         fmt::format("{} can rise, but no bottom node flees", unit.name));
        }
        // An emotion reaches the body even if no node listens to it.
        const bool must_be_heard =
            unit.part == Part::drive || unit.part == Part::top || unit.part == Part::intermediate;
        if (must_be_heard && !feeds_something(definition, unit)) {
            warnings.add(unit.where,
                         fmt::format("{} feeds nothing, so it changes no action", unit.name));
        }
    }
}

}  // namespace skittish::brain
