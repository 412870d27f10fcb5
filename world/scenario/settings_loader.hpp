#pragma once

#include "world/scenario/settings.hpp"

namespace skittish {

/// Gathers the files that a scenario's Settings come from.
class SettingsLoader {
  public:
    /// Takes the changeable parts of `scenario`. Call `add_species` and `add_brain`, then `load`.
    SettingsLoader(const xml::Node& scenario, std::shared_ptr<Sources> sources);

    /// The index of the species that an element's `species` attribute names, or else of `usual`.
    std::uint8_t add_species(const xml::Element& element, std::string_view usual);
    std::size_t add_species(const Source& source);
    /// Adds the shipped wolf and person, whom a watcher may place, unless their names are taken.
    void add_visitors();
    /// A brain of its own for one herd, or nothing. These are numbered after the species' brains.
    std::optional<std::size_t> add_brain(const xml::Element& element);
    /// Applies `overrides`, and reads everything.
    Settings load(std::vector<xml::Assignment> overrides, Warnings& warnings) &&;

  private:
    void open_brain(const Source& source, std::size_t number, Warnings& warnings);

    SettingsFiles files_;
    std::vector<std::string> species_keys_;
    std::vector<Source> herd_brains_;
};

}  // namespace skittish
