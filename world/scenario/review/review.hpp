#pragma once

#include "common/xml/unknown_name.hpp"
#include "world/module.hpp"

/// Warnings about a scenario that can run, but not as its author is likely to have meant.
namespace skittish::review {

/// Reports the first few cases of one mistake, and counts the rest.
class Findings {
  public:
    explicit Findings(Warnings& warnings) : warnings_(&warnings) {}

    /// The warning starts with the element's tag.
    void add(const xml::Element& element, const std::string& message);
    void add(const Location& where, const std::string& message);
    void finish();

  private:
    Warnings* warnings_;
    std::size_t count_ = 0;
    Location first_untold_;
};

/// Of what lies outside the field or has no length. Call it while the land has just the file's own
/// barriers.
void of_barriers(const ScenarioFile& file, const Landscape& land);
/// Of gates that open or shut nothing. Call it before they are hung.
void of_gates(const ScenarioFile& file, std::span<const Gate> gates, const Barriers& barriers);
/// Of animals and their goals that cannot be where the file puts them.
void of_places(const ScenarioFile& file, const Model& model);
/// Of goals and hunters that have nothing to act on.
void of_roles(const ScenarioFile& file, const Model& model);
/// Of what is due after `end_s`.
void of_times(const ScenarioFile& file, double end_s);
/// Of a name that a PATH cannot tell from another.
void of_names(const xml::Node& scenario, Warnings& warnings);
/// Of prey, or a species to ignore, that nothing is called.
void of_species_names(const Settings& settings, Warnings& warnings);
/// The same for one attribute, if it is one that names species.
void of_named_species(const xml::Attribute& attribute, const Settings& settings,
                      Warnings& warnings);

/// An event whose PATH leads nowhere.
struct WrongEvent : xml::UnknownName {
    WrongEvent(const xml::UnknownName& error, xml::Assignment wrong)
        : xml::UnknownName(error), assignment(std::move(wrong)) {}

    xml::Assignment assignment;
};

/// Makes each event's change to a copy of the settings, so that a wrong event is an error now and
/// not an hour into the run. It warns of those that change nothing.
void rehearse_events(const Model& model, Warnings& warnings);

}  // namespace skittish::review
