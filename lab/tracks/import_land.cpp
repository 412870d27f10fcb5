#include "lab/tracks/import_land.hpp"

#include <fmt/chrono.h>

#include <GeographicLib/AzimuthalEquidistant.hpp>

#include "common/text.hpp"
#include "lab/tracks/files.hpp"
#include "server/map_program.hpp"
#include "server/replay.hpp"

namespace skittish::lab {

ImportLand ImportLand::of(const std::string& argument, Warnings& warnings) {
    ImportLand land{is_recording_file(argument)
                        ? stored_scenario(Recording(argument))
                        : load_scenario(argument, {}, warnings, map_reader())};
    if (land.scenario->land.site) return land;
    throw InputError({argument},
                     "expected a <field> with a longitude and a latitude, to lay tracks on");
}

void ImportLand::check_holds(const Tracks& tracks, Warnings& warnings) const {
    const Landscape& land = scenario->land;
    const auto holds = [&](PlanePoint point) {
        return std::abs(point.x) <= land.field.high.x && std::abs(point.y) <= land.field.high.y;
    };
    std::size_t inside = 0;
    std::size_t outside = 0;
    PlanePoint stray;
    for (const Tracks::Sample& sample : tracks.samples) {
        for (const Fix& fix : sample.fixes) {
            if (!fix.present()) continue;
            const bool is_inside = holds({fix.x, fix.y});
            ++(is_inside ? inside : outside);
            if (!is_inside) stray = {fix.x, fix.y};
        }
    }
    if (outside == 0) return;
    if (inside > 0) {
        warnings.add({tracks.name},
                     fmt::format("{} of {} fixes are outside the field", with_commas(outside),
                                 with_commas(inside + outside)));
        return;
    }
    const Site site = land.site.value_or(Site({}));
    GlobePoint degrees;
    GeographicLib::AzimuthalEquidistant().Reverse(site.centre().latitude, site.centre().longitude,
                                                  stray.x, stray.y, degrees.latitude,
                                                  degrees.longitude);
    const bool swapped = holds(site.to_plane(degrees.swapped()));
    throw InputError(
        {tracks.name},
        swapped
            ? "no fix is in the field, because the longitude and the latitude are swapped"
            : fmt::format("no fix is in the field: the last is {:.1f} km from its centre. Expected "
                          "degrees, or metres from that centre",
                          std::hypot(stray.x, stray.y) / 1000));
}

std::string ImportLand::start_attribute(double first_s) const {
    const double whole_s = std::floor(start_utc_s.value_or(scenario->start_utc_s) + first_s);
    const double rest_s = start_utc_s.value_or(scenario->start_utc_s) + first_s - whole_s;
    return fmt::format(" start=\"{:%FT%T}.{:03}Z\"", fmt::gmtime(static_cast<std::time_t>(whole_s)),
                       std::min(std::lround(1000 * rest_s), 999L));
}

std::string ImportLand::elements(Recipe& recipe) const {
    const Recipe& own = scenario->recipe;
    for (const auto& [key, bytes] : own.files) {
        if (key.starts_with(cut_prefix)) recipe.files[key] = bytes;
    }
    constexpr auto of_the_land = std::to_array<std::string_view>(
        {"field", "layer", "water", "rock", "tree", "wall", "fence", "gate", "fold"});
    std::string text;
    for (const xml::Node& node : scenario_tree(own).children) {
        if (!index_of(of_the_land, node.name)) continue;
        text += "  " + xml::written(node);
        if (const xml::Attribute* const picture = node.find("height-map")) {
            recipe.files[key_beside(recipe.scenario, picture->value)] =
                own.files.at(key_beside(picture->place.origin->key, picture->value));
        }
    }
    return text;
}

}  // namespace skittish::lab
