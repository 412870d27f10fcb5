#include "maps/vectors.hpp"

#include <fmt/format.h>

#include "common/error.hpp"
#include "common/text.hpp"
#include "maps/clipping.hpp"

namespace skittish::maps {
namespace {

constexpr std::size_t most_values = 20;
constexpr int most_features = 100'000;

OGRLayer* table_called(GDALDataset& map, const std::string& name) {
    std::vector<OGRLayer*> tables;
    std::vector<std::string_view> names;
    for (OGRLayer* const table : map.GetLayers()) {
        if (lower_case(table->GetName()) == lower_case(name)) return table;
        if (table->GetGeomType() == wkbNone || !OGRFeatureUniquePtr(table->GetNextFeature()))
            continue;
        tables.push_back(table);
        names.emplace_back(table->GetName());
    }
    require_no_failure("read it");
    if (tables.empty()) {
        throw InputError(
            map.GetRasterCount() > 0
                ? "expected lines or polygons, but it is a raster, which can give only "
                  "the elevation or the grass"
                : "expected lines or polygons, but it holds none");
    }
    if (!name.empty()) {
        throw InputError(fmt::format("it has no table {}: {}", excerpt(name),
                                     excerpt(expected_one_of(name, names), 500)));
    }
    if (tables.size() > 1) {
        throw InputError("it holds several tables, so choose one with table: " +
                         excerpt(one_of(names), 500));
    }
    return tables.front();
}

/// Enough of a table to show what kind of numbers it holds.
OGREnvelope first_extent(OGRLayer& table) {
    OGREnvelope extent;
    for (const OGRFeatureUniquePtr& feature : table) {
        const OGRGeometry* const shape = feature->GetGeometryRef();
        if (shape == nullptr || shape->IsEmpty() != 0) continue;
        shape->getEnvelope(&extent);
        return extent;
    }
    throw InputError("expected lines or polygons, but it holds none");
}

/// Columns that `where` names are listed with their values, and the others by name.
std::string hint_for(const std::string& where,
                     const std::map<std::string, std::set<std::string>>& values) {
    std::string hint;
    std::vector<std::string_view> columns;
    for (const auto& [column, some] : values) {
        columns.emplace_back(column);
        if (lower_case(where).find(lower_case(column)) == std::string::npos) continue;
        hint += fmt::format(". {} has '{}'{}", column, fmt::join(some, "', '"),
                            some.size() == most_values ? " and more" : "");
    }
    return excerpt(
        hint.empty() ? fmt::format(". Its columns are {}", fmt::join(columns, ", ")) : hint, 1000);
}

}  // namespace

VectorMap::VectorMap(GDALDataset& map, const std::string& table, const std::string& crs,
                     std::vector<std::string>& warnings)
    : table_(table_called(map, table)),
      projection_(table_->GetSpatialRef(), crs, first_extent(*table_), warnings) {}

std::map<std::string, std::set<std::string>> VectorMap::values(std::size_t most) const {
    table_->SetSpatialFilter(nullptr);
    table_->SetAttributeFilter(nullptr);
    std::map<std::string, std::set<std::string>> values;
    for (int count = 0; const OGRFeatureUniquePtr& feature : *table_) {
        for (const auto& field : *feature) {
            std::set<std::string>& some = values[field.GetName()];
            if (!field.IsUnset() && !field.IsNull() && some.size() < most)
                some.insert(field.GetAsString());
        }
        if (++count == most_features) break;
    }
    return values;
}

void VectorMap::for_each_shape(const std::string& where, const OGREnvelope* box,
                               const std::function<void(const OGRGeometry&)>& visit) const {
    // Some formats find a fault in `where` only when they are asked for a feature.
    try {
        table_->SetSpatialFilter(nullptr);
        if (box != nullptr)
            table_->SetSpatialFilterRect(box->MinX, box->MinY, box->MaxX, box->MaxY);
        const OGRErr result = table_->SetAttributeFilter(where.empty() ? nullptr : where.c_str());
        table_->ResetReading();
        OGRFeatureUniquePtr(table_->GetNextFeature()).reset();
        require_no_failure(where.empty() ? "read it" : "use its where");
        if (result != OGRERR_NONE) throw InputError("cannot use its where");
    } catch (const InputError& error) {
        if (where.empty()) throw;
        throw InputError(error.what() + hint_for(where, values(most_values)));
    }
    for (const OGRFeatureUniquePtr& feature : *table_) {
        require_no_failure("read it");
        const OGRGeometry* const shape = feature->GetGeometryRef();
        if (shape != nullptr && shape->IsEmpty() == 0) visit(*shape);
    }
    require_no_failure("read it");
}

// No filter by place finds these, so a table is searched for them only if it is small.
std::size_t VectorMap::count_shapeless(const std::string& where) const {
    table_->SetSpatialFilter(nullptr);
    table_->SetAttributeFilter(nullptr);
    const GIntBig features = table_->GetFeatureCount(FALSE);
    if (features < 0 || features > most_features) return 0;
    table_->SetAttributeFilter(where.empty() ? nullptr : where.c_str());
    std::size_t count = 0;
    for (const OGRFeatureUniquePtr& feature : *table_) {
        const OGRGeometry* const shape = feature->GetGeometryRef();
        if (shape == nullptr || shape->IsEmpty() != 0) ++count;
    }
    return count;
}

void VectorMap::explain_empty_cut(const std::string& where, const Site& site) const {
    OGREnvelope extent;
    for_each_shape(where, nullptr, [&](const OGRGeometry& shape) {
        OGREnvelope own;
        shape.getEnvelope(&own);
        extent.Merge(own);
    });
    if (extent.IsInit() == 0 && count_shapeless(where) > 0)
        throw InputError("what its where matches has no shape, or one that is damaged");
    if (extent.IsInit() == 0) {
        throw InputError(fmt::format("where=\"{}\" matches nothing in it{}", excerpt(where, 200),
                                     hint_for(where, values(most_values))));
    }
    throw InputError(fmt::format("{} is outside the field. It lies {}",
                                 where.empty() ? "all of this map" : "all that its where matches",
                                 projection_.whereabouts(extent, site)));
}

Cut VectorMap::cut(const CutRequest& request) const {
    const Site site(request.centre);
    Clipper clipper(projection_, site, request.size_m);
    if (clipper.surroundings().IsInit() != 0) {
        for_each_shape(request.where, &clipper.surroundings(),
                       [&](const OGRGeometry& shape) { clipper.add(shape); });
    }
    Cut cut = clipper.take();
    const bool is_empty = cut.rings.empty() && cut.lines.empty();
    if (is_empty && clipper.points() > 0)
        throw InputError("expected lines or polygons, but it has only points in the field");
    if (is_empty) explain_empty_cut(request.where, site);
    if (clipper.points() > 0)
        cut.warnings.emplace_back(
            "a layer is made of lines and polygons, so its points are left out");
    if (const std::size_t count = count_shapeless(request.where); count > 0) {
        cut.warnings.push_back(fmt::format(
            "left out {} of its features, for a shape that is missing or damaged", count));
    }
    return cut;
}

std::array<GlobePoint, 2> VectorMap::corners_of_largest(const std::string& where) const {
    OGREnvelope largest = first_extent(*table_);
    double largest_size = 0;
    for_each_shape(where, nullptr, [&](const OGRGeometry& shape) {
        OGREnvelope own;
        shape.getEnvelope(&own);
        const double size =
            shape.getDimension() == 2
                ? OGR_G_Area(OGRGeometry::ToHandle(OGRGeometryUniquePtr(shape.clone()).get()))
                : (own.MaxX - own.MinX) * (own.MaxY - own.MinY);
        if (size <= largest_size) return;
        largest = own;
        largest_size = size;
    });
    return {projection_.to_globe({largest.MinX, largest.MinY}),
            projection_.to_globe({largest.MaxX, largest.MaxY})};
}

}  // namespace skittish::maps
