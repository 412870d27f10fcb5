#pragma once

#include <memory>
#include <string>
#include <vector>

#include "body/context.hpp"
#include "body/flight/orders.hpp"
#include "brain/program.hpp"
#include "common/xml/path.hpp"
#include "common/xml/reader.hpp"

namespace skittish {

/// The children of a <scenario> that an event may change.
inline constexpr auto changeable_sections =
    std::to_array<std::string_view>({"weather", "rules", "air", "grass"});

/// The part of a scenario that can change while it runs: its weather, rules, air, grass, gates,
/// swarms, species and brains. It keeps their XML, so a change is checked by the same code that
/// checked the files.
class Settings {
  public:
    /// Takes the changeable sections of `scenario`. Call `add_species` and `add_brain`, then
    /// `load`.
    Settings(const xml::Node& scenario, std::shared_ptr<Sources> sources);

    /// The index of the species that an element's `species` attribute names.
    std::uint8_t add_species(const xml::Element& element);
    std::size_t add_species(const Source& source);
    /// Adds the shipped wolf and person, whom a watcher may place, unless their names are taken.
    void add_visitors();
    /// A brain of its own for one herd, or nothing. The species' brains come first, in their order.
    std::optional<std::size_t> add_brain(const xml::Element& element);
    /// Applies `overrides`, and reads everything.
    void load(std::vector<xml::Assignment> overrides, Warnings& warnings);

    /// Changes one value. If that throws, nothing has changed.
    void set(const xml::Assignment& assignment);

    [[nodiscard]] const Conditions& conditions() const { return conditions_; }
    [[nodiscard]] const std::vector<brain::Program>& brains() const { return brains_; }
    /// In file order.
    [[nodiscard]] const std::vector<flight::Orders>& swarms() const { return swarms_; }
    /// The names of Herd::emotions.
    [[nodiscard]] const std::vector<std::string>& emotions() const { return emotions_; }

  private:
    [[nodiscard]] xml::Node open_brain(const Source& source, Warnings& warnings) const;
    bool apply_to_swarms(const xml::Assignment& assignment);
    bool apply_to_species(const xml::Assignment& assignment);
    bool apply_to_brains(const xml::Assignment& assignment);
    [[noreturn]] void fail_to_find(const xml::Assignment& assignment,
                                   std::string_view expected) const;
    void read();

    std::shared_ptr<Sources> sources_;
    xml::Node sections_;
    std::vector<xml::Node> swarm_nodes_;
    std::vector<std::string> species_keys_;
    std::vector<xml::Node> species_files_;
    std::vector<Source> herd_brains_;
    std::vector<xml::Node> brain_files_;

    Conditions conditions_;
    std::vector<flight::Orders> swarms_;
    std::vector<brain::Program> brains_;
    std::vector<std::string> emotions_;
};

}  // namespace skittish
