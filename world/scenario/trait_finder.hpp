#pragma once

#include <functional>

#include "world/scenario/settings.hpp"

namespace skittish {

/// Makes values of one species, or of its brain, differ among individuals. It finds a value by its
/// PATH, through the function that reads the file, so no list of them has to be kept.
class TraitFinder {
  public:
    /// Reads the plain values of one of the files.
    using ReadValues = std::function<void(const SettingsFiles::File&, const xml::Element& root)>;

    TraitFinder(SettingsFiles::File species_file, SettingsFiles::File brain_file,
                ReadValues read_values, Species& species, brain::Program& program);

    struct Found {
        std::size_t row;   ///< in Species::traits
        xml::Range range;  ///< what a file could give it
    };
    /// Adds the value to Species::traits, if it is not there. Errors name `asker`.
    Found add(const std::string& path, const xml::Element& asker);
    /// Adds a trait that nothing reads.
    Found add_unread(const xml::Element& asker);
    /// Widens a trait's bounds to take in this value.
    void allow(std::size_t row, float value);

  private:
    struct Answer : xml::Probe {
        bool in_brain = false;
    };
    Answer probe(const xml::Assignment& path, std::optional<Variation> to_write);
    std::size_t append(const Species::Varied& trait, std::optional<xml::Assignment> path,
                       const xml::Element& asker);

    SettingsFiles files_;
    ReadValues read_values_;
    Species* species_;
    brain::Program* program_;
    std::vector<std::optional<xml::Assignment>> paths_;  ///< by row
};

}  // namespace skittish
