#include "world/scenario/maps/geography.hpp"

#include <fmt/core.h>

#include <sstream>

// On ARM64, GCC 12 sees a false overflow where the library reverses the digits of a number.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wstringop-overflow"
#endif
#include <date/date.h>
#pragma GCC diagnostic pop

#include "common/limits.hpp"
#include "common/text.hpp"

namespace skittish {
namespace {

constexpr double day_s = 86'400;

/// The sun is four minutes earlier for each degree east.
double solar_lead_s(const std::optional<Site>& site) {
    return site ? 240 * site->centre().longitude : 0;
}

double new_year_s(date::year year) {
    return day_s * date::sys_days(year / 1 / 1).time_since_epoch().count();
}

[[noreturn]] void refuse(const xml::Node& node, const xml::Attribute& attribute,
                         const std::string& message) {
    throw InputError(attribute.place.location(),
                     fmt::format("<{} {}=\"{}\">: {}", excerpt(node.name), attribute.name,
                                 excerpt(attribute.value), message));
}

double degrees_in(const xml::Node& node, const xml::Attribute& attribute) {
    const auto degrees = parse_number(attribute.value);
    if (!degrees || std::abs(*degrees) > 360)
        refuse(node, attribute, "expected decimal degrees, such as -6.3208");
    return *degrees;
}

PlanePoint place_of(const xml::Node& node, const xml::Attribute& longitude,
                    const xml::Attribute& latitude, const Site& site) {
    const GlobePoint given{degrees_in(node, longitude), degrees_in(node, latitude)};
    const auto is_in_reach = [&](GlobePoint point) {
        const auto [x, y] = site.to_plane(point);
        return std::abs(point.latitude) <= 90 &&
               std::max(std::abs(x), std::abs(y)) <= limits::reach_m;
    };
    const PlanePoint place = site.to_plane(given);
    if (is_in_reach(given)) return place;
    refuse(node, longitude,
           is_in_reach(given.swapped())
               ? "the longitude and the latitude are swapped"
               : fmt::format("expected a place in the field, but this is {:.0f} km from its centre",
                             std::hypot(place.x, place.y) / 1000));
}

/// `end` is "", or "1" or "2" for the end of a line.
void project_place(xml::Node& node, const std::string& end, const std::optional<Site>& site) {
    const xml::Attribute* const longitude = node.find("longitude" + end);
    const xml::Attribute* const latitude = node.find("latitude" + end);
    if (longitude == nullptr && latitude == nullptr) return;
    if (longitude == nullptr) refuse(node, *latitude, "expected a longitude" + end + " as well");
    if (latitude == nullptr) refuse(node, *longitude, "expected a latitude" + end + " as well");
    if (!site)
        refuse(node, *longitude, "expected the <field> to have a longitude and a latitude too");
    const auto [x, y] = place_of(node, *longitude, *latitude, *site);
    const xml::Place place = longitude->place;
    std::erase_if(node.attributes, [&](const xml::Attribute& attribute) {
        return attribute.name == "longitude" + end || attribute.name == "latitude" + end;
    });
    for (const auto& [name, metres] : {std::pair("x" + end, x), std::pair("y" + end, y)}) {
        // Where a file says one and an override the other, the override wins.
        const xml::Attribute* const rival = node.find(name);
        if (rival != nullptr && rival->place.origin == place.origin)
            refuse(node, *rival, "expected x and y, or a longitude and a latitude, but not both");
        if (rival == nullptr || rival->place.origin == node.place.origin)
            node.set(name, fmt::format("{:.3f}", metres), place);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by limits::xml_depth
void project_children(xml::Node& parent, const std::optional<Site>& site) {
    for (xml::Node& node : parent.children) {
        if (node.name == "field" || node.name == "weather") continue;
        for (const char* const end : {"", "1", "2"}) project_place(node, end, site);
        project_children(node, site);
    }
}

xml::Node& section_of(xml::Node& scenario, const std::string& name) {
    const auto found = std::ranges::find(scenario.children, name, &xml::Node::name);
    if (found != scenario.children.end()) return *found;
    return scenario.children.emplace_back(xml::Node{.name = name, .place = scenario.place});
}

void set_unless_given(xml::Node& node, const std::string& attribute, const auto& value) {
    if (node.find(attribute) == nullptr) node.set(attribute, fmt::format("{}", value), node.place);
}

/// Cuts the seconds out of a date and time, and gives them: 0 if there are none, and nothing if
/// they are impossible. Hinnant's parser uses an uninitialised number when it fails to read
/// seconds.
std::optional<double> take_seconds(std::string& text) {
    const std::size_t hour_end = text.find(':');
    if (hour_end == std::string::npos) return 0;
    const std::size_t zone = text.find_first_of("+-", hour_end);
    const std::size_t minute_end = text.find(':', hour_end + 1);
    if (minute_end >= zone) return 0;
    const auto seconds =
        parse_number(std::string_view(text).substr(minute_end + 1, zone - minute_end - 1));
    text.erase(minute_end, zone - minute_end);
    return seconds && *seconds >= 0 && *seconds < 60 ? seconds : std::nullopt;
}

}  // namespace

std::optional<Site> read_site(const xml::Element& field) {
    const auto longitude = field.number("longitude", {-180, 360, "degrees east"});
    const auto latitude = field.number("latitude", {-180, 180, "degrees north"});
    if (!longitude && !latitude) return std::nullopt;
    if (!longitude) field.fail("latitude", "expected a longitude as well");
    if (!latitude) field.fail("longitude", "expected a latitude as well");
    if (std::abs(*latitude) > 90) {
        field.fail("latitude",
                   "expected degrees north from -90 to 90; are the longitude and the latitude "
                   "swapped?");
    }
    return Site({*longitude > 180 ? *longitude - 360 : *longitude, *latitude});
}

std::optional<StartTime> read_start(const xml::Element& root) {
    auto text = root.text("start");
    if (!text) return std::nullopt;
    std::ranges::replace(*text, ' ', 'T');
    if (text->ends_with('Z')) text->replace(text->size() - 1, 1, "+00");
    const std::optional<double> seconds = take_seconds(*text);
    for (const char* const format : {"%FT%R%Ez", "%FT%R%z"}) {
        std::istringstream in(*text);
        date::sys_time<std::chrono::milliseconds> start;
        std::chrono::minutes zone{};
        in >> date::parse(format, start, zone);
        if (!seconds || in.fail() || in.peek() != std::istringstream::traits_type::eof()) continue;
        const double start_s =
            (static_cast<double>(start.time_since_epoch().count()) + std::round(1000 * *seconds)) /
            1000;
        if (start_s >= new_year_s(date::year(1801)) && start_s < new_year_s(date::year(2200)))
            return StartTime{start_s, 60 * static_cast<double>(zone.count())};
    }
    root.fail("start",
              "expected a date from 1801 to 2199, a time and its zone, such as "
              "2024-06-01T06:00:00+02:00, or 2024-06-01T04:00:00Z in UTC");
}

void project_places(xml::Node& scenario, const Landscape& land) {
    project_children(scenario, land.site);
}

void set_the_sun(xml::Node& scenario, const std::optional<Site>& site,
                 const std::optional<StartTime>& start) {
    if (!site && !start) return;
    xml::Node& weather = section_of(scenario, "weather");
    if (site) set_unless_given(weather, "latitude", site->centre().latitude);
    if (site && site->centre().latitude < 0)
        set_unless_given(weather, "seasonal-swing", -Weather().seasonal_swing_c);
    if (!start) return;
    for (const std::string_view name : {"year", "day", "hour"}) {
        if (const xml::Attribute* const rival = weather.find(name))
            refuse(weather, *rival, "the scenario's start gives this, so change scenario.start");
    }
    const auto days = static_cast<int>(std::floor(start->utc_s / day_s));
    const date::year year = date::year_month_day(date::sys_days(date::days(days))).year();
    const double solar_days = (start->utc_s + (site ? solar_lead_s(site) : start->zone_s)) / day_s;
    set_unless_given(weather, "year", static_cast<int>(year));
    set_unless_given(weather, "day", 1 + (start->utc_s - new_year_s(year)) / day_s);
    set_unless_given(weather, "hour", 24 * (solar_days - std::floor(solar_days)));
}

double implied_start_s(const Weather& weather, const std::optional<Site>& site) {
    const date::year year(weather.year > 0 ? static_cast<int>(weather.year) : 2001);
    return std::round(new_year_s(year) + day_s * (std::floor(weather.start_day) - 1) +
                      3600 * weather.start_hour - solar_lead_s(site));
}

void add_what_maps_imply(xml::Node& scenario, const Maps& maps) {
    if (maps.heights) {
        for (const char* const rule : {"hills-hide", "slope"})
            set_unless_given(section_of(scenario, "rules"), rule, "on");
    }
    for (const Layer& layer : maps.layers) {
        for (std::size_t i = 0; layer.use == Layer::Use::gate && i < layer.lines.size(); ++i) {
            xml::Node gate{.name = "gate", .place = layer.place};
            const Line& line = layer.lines[i];
            for (const auto& [name, metres] : {std::pair("x1", line[0].x),
                                               {"y1", line[0].y},
                                               {"x2", line.back().x},
                                               {"y2", line.back().y}})
                set_unless_given(gate, name, metres);
            set_unless_given(gate, "open", layer.open ? "on" : "off");
            if (!layer.name.empty()) {
                set_unless_given(
                    gate, "name",
                    layer.lines.size() == 1 ? layer.name : fmt::format("{}-{}", layer.name, i + 1));
            }
            scenario.children.push_back(std::move(gate));
        }
    }
}

}  // namespace skittish
