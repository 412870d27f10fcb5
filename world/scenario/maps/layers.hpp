#pragma once

#include "world/model.hpp"
#include "world/scenario/maps/map_files.hpp"

namespace skittish {

/// A <layer>, with what was cut from its map.
struct Layer {
    enum class Use : std::uint8_t { fence, wall, gate, water, wood, grass, bare, area };

    Use use;
    std::string name;
    xml::Place place;
    std::shared_ptr<const Area> area;  ///< null if it has no polygons
    std::vector<Line> lines;
    std::shared_ptr<const Raster> worths;
    Cover::Vegetation vegetation;
    float stream_width_m = 2;
    bool open = true;  ///< its gates
};

/// All that a scenario takes from maps.
struct Maps {
    std::shared_ptr<const Raster> heights;
    float cliff_degrees = 50;
    xml::Place field;
    float worth = 1;  ///< of the grass that no layer covers
    std::vector<Layer> layers;
};

/// It also adds a line for each map to Model::map_summaries.
Maps read_maps(const xml::Element& root, MapFiles& files, Model& model);

/// Gives a group the polygons of the layer that its `inside` names.
void read_inside(const xml::Element& element, const Maps& maps, Group& group);
/// Throws InputError for a group that could not start where it should. The maps must be laid.
void require_room_inside(const Model& model, std::span<const xml::Element> groups);

/// Adds the layers and the cliffs to a landscape that has its terrain and the scenario's own
/// barriers, but no gates yet.
void lay_maps(const Maps& maps, std::span<const Gate> gates, Landscape& land, Warnings& warnings);

}  // namespace skittish
