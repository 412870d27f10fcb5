#pragma once

#include "lab/tracks/tracks.hpp"
#include "world/model.hpp"

namespace skittish::lab {

/// The land of a scenario, on which imported tracks are laid where they really were.
struct ImportLand {
    std::shared_ptr<const Model> scenario;
    std::optional<double> start_utc_s;  ///< of the tracks' time 0

    /// From a scenario, or from a recording of one.
    static ImportLand of(const std::string& argument, Warnings& warnings);

    /// Throws InputError if no fix is on this land, and warns if some are not.
    void check_holds(const Tracks& tracks, Warnings& warnings) const;
    /// The attribute of a <scenario> that begins so long after the tracks' time 0.
    [[nodiscard]] std::string start_attribute(double first_s) const;
    /// The elements that describe the land. The files that they name are added to `recipe`, which
    /// must have its scenario's key.
    [[nodiscard]] std::string elements(Recipe& recipe) const;
};

}  // namespace skittish::lab
