#pragma once

#include "world/scenario/maps/layers.hpp"

/// What a scenario says of its place on the Earth and its date. All of it is turned into the plain
/// attributes that it stands for, so that no other reader need know of it.
namespace skittish {

std::optional<Site> read_site(const xml::Element& field);

struct StartTime {
    double utc_s;   ///< since 1970 began
    double zone_s;  ///< how far its clock is ahead of UTC
};
std::optional<StartTime> read_start(const xml::Element& root);

/// Gives an x and a y in place of each longitude and latitude.
void project_places(xml::Node& scenario, const Landscape& land);
/// Gives the <weather> the latitude of the site, and the year, day and hour of the start.
/// Without a site, the start's clock is taken to tell the sun's own time.
void set_the_sun(xml::Node& scenario, const std::optional<Site>& site,
                 const std::optional<StartTime>& start);
/// Adds a <gate> for each line of a layer of gates, and switches on the rules for real heights.
void add_what_maps_imply(xml::Node& scenario, const Maps& maps);

/// The start of a scenario that gives only a day and an hour. Its year is 2001 unless it has one.
double implied_start_s(const Weather& weather, const std::optional<Site>& site);

}  // namespace skittish
