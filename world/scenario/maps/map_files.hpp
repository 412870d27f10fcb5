#pragma once

#include "common/xml/reader.hpp"
#include "environment/landscape.hpp"
#include "environment/maps/cut.hpp"

namespace skittish {

/// Finds the cuts of the maps that a scenario names, and keeps them among its files. So a recording
/// needs neither the maps nor a program to read them.
class MapFiles {
  public:
    /// All the arguments must outlive this.
    MapFiles(const xml::Element& field, const Landscape& land, Sources& sources,
             const MapReader& reader, Warnings& warnings);

    /// The cut of the map that `attribute` names. Throws InputError.
    Cut open(const xml::Element& element, std::string_view attribute, CutRequest request);

  private:
    [[nodiscard]] std::string fetch(const xml::Element& element, std::string_view attribute,
                                    const CutRequest& request) const;

    const Landscape* land_;
    Sources* sources_;
    const MapReader* reader_;
    Warnings* warnings_;
    Cuts ready_;  ///< from the file that <field cut="…"> names
};

}  // namespace skittish
