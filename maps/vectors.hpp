#pragma once

#include <map>
#include <set>

#include "environment/maps/cut.hpp"
#include "maps/projection.hpp"

namespace skittish::maps {

/// One table of a file of lines and polygons.
class VectorMap {
  public:
    /// `table` may be empty if only one has any features.
    VectorMap(GDALDataset& map, const std::string& table, const std::string& crs,
              std::vector<std::string>& warnings);

    [[nodiscard]] const Projection& projection() const { return projection_; }
    [[nodiscard]] Cut cut(const CutRequest& request) const;

    /// The first `most` different values in each column.
    [[nodiscard]] std::map<std::string, std::set<std::string>> values(std::size_t most) const;
    /// Two opposite corners of a box round the largest feature that `where` matches.
    [[nodiscard]] std::array<GlobePoint, 2> corners_of_largest(const std::string& where) const;

  private:
    /// Calls `visit` with the shape of each feature that matches, and is near `box` if there is
    /// one.
    void for_each_shape(const std::string& where, const OGREnvelope* box,
                        const std::function<void(const OGRGeometry&)>& visit) const;
    [[nodiscard]] std::size_t count_shapeless(const std::string& where) const;
    [[noreturn]] void explain_empty_cut(const std::string& where, const Site& site) const;

    OGRLayer* table_;
    Projection projection_;
};

}  // namespace skittish::maps
