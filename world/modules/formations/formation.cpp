#include "world/modules/formations/formation.hpp"

#include <fmt/core.h>

#include <limits>

#include "common/limits.hpp"
#include "common/maths/random.hpp"
#include "common/text.hpp"
#include "environment/shapes/layout.hpp"
#include "environment/shapes/svg.hpp"

namespace skittish {
namespace {

using xml::Element;

/// Laying these out takes about half a minute.
constexpr std::size_t most_places = 1'000'000;
/// In Dadova's C, how near two places may come out.
constexpr float closest_places = 1.2F;

/// Runs `work`, whose errors name no place, and gives them that of the attribute.
auto blaming(const Element& element, std::string_view attribute, const auto& work) {
    try {
        return work();
    } catch (const InputError& error) {
        element.fail(attribute, error.what());
    }
}

std::string_view outline_attribute(const Element& element) {
    return element.has("shape") ? "shape" : "points";
}

/// "star", "logo.svg" or "logo.svg#leaf"
std::vector<Vec2> open_shape(const Element& element, Sources& sources) {
    const std::string text = element.required_text("shape");
    const std::size_t svg = lower_case(text).rfind(".svg#");
    const std::string file = svg == std::string::npos ? text : text.substr(0, svg + 4);
    const std::string id = svg == std::string::npos ? "" : text.substr(svg + 5);
    const xml::Place& place = element.place("shape");
    const Source source = sources.open_named(place.origin->key, "shapes", file, place.location());
    return blaming(element, "shape", [&] { return shapes::read_svg_outline(source, id); });
}

/// The outline, at its size and in its place.
shapes::Polygon read_outline(const Element& element, const Performers& performers,
                             Sources& sources) {
    /// What a shape with no size gives each animal, in body radii to a side.
    constexpr double default_pitch = 8;
    const bool drawn = element.has("shape");
    if (element.has("points") == drawn)
        element.fail({},
                     "expected either points, such as 0,0 30,0 15,25, or a shape, such as star");
    std::vector<Vec2> points = drawn ? open_shape(element, sources) : std::vector<Vec2>{};
    const std::string text = element.text("points").value_or("");
    shapes::Polygon given = blaming(element, outline_attribute(element), [&] {
        return shapes::Polygon(drawn ? points : shapes::parse_points(text));
    });

    const Box bounds = shapes::bounds_of(given.corners());
    const Vec2 middle = (bounds.low + bounds.high) * 0.5F;
    const double longer_m = std::max(bounds.size().x, bounds.size().y);
    const double roomy = default_pitch * performers.radius_m *
                         std::sqrt(std::max(performers.count, 1U) / given.area_m2());
    const auto size_m = element.number("size", {0.01, limits::field_side_m, "metres"});
    const double unsized = drawn ? roomy : 1;
    const auto scale = static_cast<float>(size_m ? *size_m / longer_m : unsized);
    Vec2 centre = drawn ? performers.centre : middle;
    element.read("x", centre.x, {-limits::reach_m, limits::reach_m, "metres"});
    element.read("y", centre.y, {-limits::reach_m, limits::reach_m, "metres"});
    if (scale == 1 && centre == middle) return given;
    points = given.corners();
    for (Vec2& point : points) point = centre + (point - middle) * scale;
    return blaming(element, outline_attribute(element), [&] { return shapes::Polygon(points); });
}

std::vector<Vec2> spread_over(const Element& element, const shapes::Polygon& outline,
                              const Performers& performers, std::uint64_t seed,
                              const Formation& formation) {
    if (performers.count == 0) return {};
    const std::string_view attribute = element.has("size") ? "size" : outline_attribute(element);
    const float body_m = 2 * performers.radius_m;
    const float spacing_m =
        closest_places * shapes::share_radius_m(outline.area_m2(), performers.count);
    if (spacing_m < body_m) {
        element.fail(
            attribute,
            fmt::format("expected a shape with room for the herd: it has {:.3g} m², and {} "
                        "of these animals need {:.3g}",
                        outline.area_m2(), with_commas(performers.count),
                        outline.area_m2() * square(body_m / spacing_m)));
    }
    std::vector<Vec2> places = blaming(element, attribute, [&] {
        return shapes::lay_out(outline, performers.count, formation.seeding, seed,
                               formation.variant);
    });
    if (const float least_m = shapes::least_spacing_m(places, body_m); least_m < body_m) {
        element.fail(attribute,
                     fmt::format("expected a shape with room for the herd: it is so narrow that "
                                 "places are {:.2g} m apart, and these animals are {:.2g} m wide",
                                 least_m, body_m));
    }
    return places;
}

/// Stands points of the outline up or lays them flat, and gives each a depth of its own.
std::vector<flight::Vec3> in_space(std::span<const Vec2> points, const shapes::Polygon& outline,
                                   const Formation& formation, std::uint64_t seed) {
    const Box bounds = shapes::bounds_of(outline.corners());
    const float middle = (bounds.low.y + bounds.high.y) / 2;
    std::vector<flight::Vec3> places;
    for (const Vec2 point : points) {
        const auto number = static_cast<std::uint32_t>(places.size() + 1);
        const float deep_m = formation.depth_m *
                             (draw(seed, Purpose::formation, formation.variant, number)[0] - 0.5F);
        places.push_back(formation.upright
                             ? flight::Vec3{point.x, middle + deep_m, point.y - middle}
                             : flight::raised(point, deep_m));
    }
    return places;
}

void read_places(const Element& element, const Performers& performers, std::uint64_t seed,
                 Sources& sources, Formation& formation) {
    if (performers.flying) {
        formation.height_m =
            element.number("z", {-limits::altitude_m, 2 * limits::altitude_m, "metres"});
        element.read("depth", formation.depth_m, {0, 1000, "metres"});
        element.read("upright", formation.upright);
    } else {
        for (const std::string_view attribute : {"z", "depth", "upright"}) {
            if (element.has(attribute))
                element.fail(attribute, "expected this only in a <swarm>, since a herd walks");
        }
    }
    const shapes::Polygon outline = read_outline(element, performers, sources);
    const Box bounds = shapes::bounds_of(outline.corners());
    const float middle = (bounds.low.y + bounds.high.y) / 2;
    const Box& field = performers.field;
    const Box footprint =
        formation.upright ? Box{{bounds.low.x, middle}, {bounds.high.x, middle}} : bounds;
    if (!field.contains(footprint.low) || !field.contains(footprint.high)) {
        element.fail(
            outline_attribute(element),
            fmt::format("expected a shape within the field, but it reaches from {:g},{:g} "
                        "to {:g},{:g}",
                        footprint.low.x, footprint.low.y, footprint.high.x, footprint.high.y));
    }
    formation.seeding =
        static_cast<shapes::Seeding>(element.choice("seeding", shapes::seeding_names).value_or(0));
    formation.places = in_space(spread_over(element, outline, performers, seed, formation), outline,
                                formation, seed);
    formation.outline = outline;
}

/// One with no `at` follows the one before, which is then held for 20 s unless it says otherwise.
void read_times(const Element& element, const Formation* before, Formation& formation) {
    constexpr xml::Range seconds{0, limits::duration_s, "seconds"};
    constexpr double usual_hold_s = 20;
    constexpr double for_ever = std::numeric_limits<double>::infinity();
    if (before != nullptr) {
        formation.at_s = before->until_s < for_ever ? before->until_s
                                                    : before->at_s + before->morph_s + usual_hold_s;
    }
    element.read("at", formation.at_s, seconds);
    if (before != nullptr && formation.at_s <= before->at_s) {
        element.fail("at", fmt::format("expected later than {:g}, when the formation before begins",
                                       before->at_s));
    }
    element.read("morph", formation.morph_s, seconds);
    formation.until_s =
        formation.at_s + formation.morph_s + element.number("hold", seconds).value_or(for_ever);
}

}  // namespace

std::vector<flight::Vec3> Formation::places_for(std::uint64_t seed) const {
    if (!outline || places.empty()) return {};
    const auto count = static_cast<std::uint32_t>(places.size());
    return in_space(shapes::lay_out(*outline, count, seeding, seed, variant), *outline, *this,
                    seed);
}

void declare_formations(const Element& group) {
    for (const Element& element : group.children({"formation"})) {
        for (const std::string_view attribute : {"points", "shape", "size", "x", "y", "z", "depth",
                                                 "upright", "seeding", "at", "morph", "hold"})
            std::ignore = element.has(attribute);
    }
}

std::vector<Formation> read_formations(const Element& group, const Performers& performers,
                                       std::uint64_t seed, Sources& sources) {
    const std::vector<Element> elements = group.children({"formation"});
    if (elements.size() * performers.count > most_places) {
        elements.back().fail({}, fmt::format("expected at most {} places in a herd's formations",
                                             with_commas(most_places)));
    }
    std::vector<Formation> formations;
    for (const Element& element : elements) {
        Formation formation{.name = element.has("name") ? element.required_name("name") : ""};
        formation.variant = performers.first + static_cast<std::uint32_t>(formations.size());
        read_times(element, formations.empty() ? nullptr : &formations.back(), formation);
        read_places(element, performers, seed, sources, formation);
        formations.push_back(std::move(formation));
    }
    return formations;
}

}  // namespace skittish
