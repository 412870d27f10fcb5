#pragma once

#include "world/model.hpp"
#include "world/modules/list.hpp"

namespace skittish {

class Schedule;
class Senses;
class TraitFinder;

/// What a module may read of a scenario's file.
struct ScenarioFile {
    xml::Element root;
    std::span<const xml::Element> groups;  ///< one for each of Model::groups
    Sources* sources;
    Warnings* warnings;
};

/// An element that adds animals to a scenario, as <herd> does, and has values of its own that can
/// change during a run.
struct GroupKind {
    std::string_view element;
    std::string_view usual_species;
    Group (*read)(const xml::Element&, const Box& field, Sources&);
    /// The element without what can never change. `number` counts those of this kind, from 0.
    xml::Node (*changeable_part)(xml::Node, std::size_t number);
    /// Adds that part to the settings' Bag, and then reads or changes its values there.
    void (*read_structure)(const xml::Element&, Sources&, Bag&);
    void (*read_values)(const xml::Element&, std::size_t number, Bag&);
};

/// A part of the model that only some scenarios use. The engine knows it only by these functions,
/// any of which may be null. docs/architecture.md walks through one.
struct Module {
    /// The child that it adds to <scenario>, and to <species>, so that a PATH can create them.
    std::string_view scenario_element;
    std::string_view species_element;
    const GroupKind* group_kind = nullptr;

    /// Reads what never changes into Model::modules.
    void (*read_scenario)(const ScenarioFile&, Model&) = nullptr;
    /// Reads what has to wait until the species are known.
    void (*complete_scenario)(const ScenarioFile&, Model&) = nullptr;
    /// Reads values into Species::modules. The same function changes one of them during a run.
    void (*read_species)(const xml::Element&, Species&) = nullptr;
    /// Makes some of the values that have been read differ among a species' individuals.
    void (*vary_traits)(const xml::Element&, TraitFinder&, Species&) = nullptr;

    /// Names its senses. These exist in every scenario, and cost nothing until they are read.
    void (*add_senses)(Senses&) = nullptr;
    /// Adds its phases, if the scenario has any use for them. That brings in their columns.
    void (*add_phases)(Schedule&) = nullptr;
};

}  // namespace skittish
