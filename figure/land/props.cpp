#include "figure/land/props.hpp"

#include "figure/land/noise.hpp"

namespace skittish::figure::land {
namespace {

float share_of(int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); }

/// A dented ellipsoid of flat facets, which shades from `under` to `top`.
void add_lump(Surface& mesh, const glm::vec3& centre, const glm::vec3& radii, int bands,
              const Colour& under, const Colour& top) {
    const int sides = 2 * bands - 1;
    const std::uint64_t shape = mesh.positions.size();
    const auto corner = [&](int band, int side) {
        const bool pole = band == 0 || band == bands;
        const auto [dent, twist, lift, unused] = dice(band, pole ? 0 : side % sides, shape);
        const float tilt = pole ? 0 : 0.3F * either_way(lift);
        const Vec2 polar =
            direction(full_turn / 2 * (share_of(band, bands) + tilt / static_cast<float>(bands)));
        const Vec2 way = direction(full_turn * (share_of(2 * side + band, 2 * sides) +
                                                0.3F * twist / static_cast<float>(sides)));
        return centre + raised(way * polar.y, -polar.x) * radii * (0.9F + 0.2F * dent);
    };
    for (int band = 0; band < bands; ++band) {
        for (int side = 0; side < sides; ++side) {
            const auto shades = dice(band, side, shape + 1);
            const Colour colour = mixed(under, top, share_of(band, bands - 1));
            if (band > 0) {
                mesh.facet({corner(band, side), corner(band, side + 1), corner(band + 1, side)},
                           colour * (0.95F + 0.1F * shades[0]));
            }
            if (band + 1 < bands) {
                mesh.facet(
                    {corner(band, side + 1), corner(band + 1, side + 1), corner(band + 1, side)},
                    colour * (0.95F + 0.1F * shades[1]));
            }
        }
    }
}

/// An upright that tapers to `top_m`, or with `top_m` 0 to a point.
void add_post(Surface& mesh, const glm::vec3& foot, float height_m, float foot_m, float top_m,
              int sides, const Colour& colour) {
    const glm::vec3 top = foot + glm::vec3(0, 0, height_m);
    for (int side = 0; side < sides; ++side) {
        const glm::vec3 a = raised(direction(full_turn * share_of(side, sides)), 0);
        const glm::vec3 b = raised(direction(full_turn * share_of(side + 1, sides)), 0);
        if (top_m > 0)
            mesh.facet({foot + a * foot_m, foot + b * foot_m, top + b * top_m, top + a * top_m},
                       colour);
        else
            mesh.facet({foot + a * foot_m, foot + b * foot_m, top}, colour);
    }
}

/// A block whose underside runs from `a` to `b`. It has no bottom, and ends only if `capped`.
void add_beam(Surface& mesh, const glm::vec3& a, const glm::vec3& b, float width_m, float height_m,
              bool capped, const Colour& colour) {
    const glm::vec3 left = raised(left_of(unit(in_plan(b - a))) * (width_m / 2), 0);
    const glm::vec3 up(0, 0, height_m);
    mesh.facet({a - left, b - left, b - left + up, a - left + up}, colour);
    mesh.facet({b + left, a + left, a + left + up, b + left + up}, colour);
    mesh.facet({a - left + up, b - left + up, b + left + up, a + left + up}, colour);
    if (!capped) return;
    mesh.facet({a + left, a - left, a - left + up, a + left + up}, colour);
    mesh.facet({b - left, b + left, b + left + up, b - left + up}, colour);
}

float total_length_m(const std::vector<Barrier>& barriers, Barrier::Kind kind) {
    float total_m = 0;
    for (const Barrier& barrier : barriers)
        total_m += barrier.kind == kind ? length(barrier.b - barrier.a) : 0;
    return total_m;
}

}  // namespace

Props::Props(const Countryside& ground, std::span<const Vec2> beacons, Extent extent)
    : ground_(&ground) {
    const Landscape& land = ground.land();
    std::vector<Barrier> barriers = land.barriers.all();
    if (land.fenced) {
        const auto [low, high] = land.field;
        const std::array<Vec2, 5> corners{low, {high.x, low.y}, high, {low.x, high.y}, low};
        for (std::size_t i = 0; i + 1 < corners.size(); ++i)
            barriers.push_back({Barrier::Kind::fence, corners.at(i), corners.at(i + 1), 0});
        if (!land.site && extent == Extent::horizon) add_woods_outside();
    }
    if (land.cover.has_woods()) add_mapped_woods();
    // Miles of wall are built of longer stones, which keeps the number of triangles in bounds.
    const float stone_m = std::max(0.7F, total_length_m(barriers, Barrier::Kind::wall) / 1500);
    const float span_m = std::max(3.0F, total_length_m(barriers, Barrier::Kind::fence) / 3000);
    for (const Barrier& barrier : barriers) {
        switch (barrier.kind) {
            case Barrier::Kind::wall: add_wall(barrier, stone_m); break;
            case Barrier::Kind::fence: add_fence(barrier.a, barrier.b, span_m); break;
            case Barrier::Kind::rock: add_rock(barrier.a, barrier.radius_m); break;
            case Barrier::Kind::water: add_reeds(barrier); break;
            case Barrier::Kind::tree: add_tree(barrier.a, barrier.radius_m, false); break;
            default: break;  // a gate moves, and the rest are part of the ground
        }
    }
    // From the height at which a map is seen whole, a fence shows only by its shadow.
    constexpr std::size_t most_shadows = 5'000;
    for (const Barrier& fence : barriers) {
        if (land.site && fence.kind == Barrier::Kind::fence && barriers.size() <= most_shadows)
            casters_.push_back({fence.a, fence.b, 0.3F, 0.3F, 0.6F});
    }
    for (const Vec2 beacon : beacons) {
        add_post(tile_at(Kind::beacon, beacon), ground.spot(beacon, 0), 0.7F, 0.02F, 0.02F, 4,
                 rgb(0xE8E4DA));
        add_lump(tile_at(Kind::beacon, beacon), ground.spot(beacon, 0.75F), {0.12F, 0.12F, 0.12F},
                 4, rgb(0xD55E00), rgb(0xFFB000));
    }
}

Surface Props::gates(std::span<const Gate> all) const {
    const Colour paint = rgb(0xE8E4DA);
    Surface mesh;
    for (const auto& [hinge, latch, open, name] : all) {
        for (const Vec2 post : {hinge, latch})
            add_post(mesh, ground_->spot(post, -0.2F), 1.7F, 0.13F, 0.11F, 5, paint * 0.9F);
        // Open, it lies back along the fence, where it is in nobody's way.
        const Vec2 end =
            open ? hinge + rotated(latch - hinge, direction(0.47F * full_turn)) : latch;
        for (const float height_m : {0.25F, 0.52F, 0.8F, 1.1F})
            add_beam(mesh, ground_->spot(hinge, height_m), ground_->spot(end, height_m), 0.06F,
                     0.09F, true, paint);
        add_beam(mesh, ground_->spot(hinge, 1.1F), ground_->spot(end, 0.25F), 0.05F, 0.09F, false,
                 paint);
        add_post(mesh, ground_->spot(end, 0.25F), 0.95F, 0.05F, 0.05F, 4, paint);
    }
    return mesh;
}

Surface& Props::tile_at(Kind kind, Vec2 place) {
    return tiles_[{kind, floor_to_int(place.x / tile_m), floor_to_int(place.y / tile_m)}];
}

void Props::add_rock(Vec2 place, float radius_m) {
    const float height_m = radius_m * (0.55F + 0.2F * dice(place)[0]);
    add_lump(tile_at(Kind::rock, place), ground_->spot(place, 0.1F * height_m),
             {radius_m, radius_m, height_m}, 5, rgb(0x5E6355), rgb(0xA3A096));
    casters_.push_back({place, place, 0, 0.5F * height_m, 1.1F * radius_m});
}

void Props::add_tree(Vec2 place, float trunk_m, bool distant) {
    Surface& mesh = tile_at(Kind::tree, place);
    const auto [size, hue, kind, facing] = dice(place);
    const float crown_m = std::sqrt(trunk_m) * (4.2F + size);
    const float bole_m = 1.55F * crown_m;
    const Colour under = mixed(rgb(0x2C5230), rgb(0x3E5E2A), hue);
    const Colour top = mixed(rgb(0x4F8542), rgb(0x86A444), hue);
    add_post(mesh, ground_->spot(place, -1), bole_m + 1, 1.15F * trunk_m, 0.6F * trunk_m,
             distant ? 3 : 7, rgb(0x66503C));
    if (distant && kind < 0.3F) {
        add_post(mesh, ground_->spot(place, 1), 3.4F * crown_m, 0.8F * crown_m, 0, 6, under * 1.1F);
    } else {
        add_lump(mesh, ground_->spot(place, bole_m * (distant ? 0.8F : 1.1F)),
                 glm::vec3(1, 1, 0.9F) * crown_m, distant ? 4 : 5, under, top);
    }
    for (int bough = 0; bough < (distant ? 0 : 4); ++bough) {
        const Vec2 out = direction(full_turn * (facing + share_of(bough, 4))) * (0.7F * crown_m);
        const auto [rise, girth, unused, spare] = dice(place + out);
        add_lump(mesh, ground_->spot(place, bole_m * (0.8F + 0.2F * rise)) + raised(out, 0),
                 glm::vec3(1, 1, 0.8F) * (crown_m * (0.55F + 0.15F * girth)), 4, under, top);
    }
    casters_.push_back({place, place, 0, 0.5F * bole_m, 1.2F * trunk_m});
    casters_.push_back({place, place, 0.8F * bole_m, 1.2F * bole_m, 1.2F * crown_m});
}

void Props::add_wall(const Barrier& wall, float stone_m) {
    constexpr int courses = 4;
    constexpr float course_m = 0.34F;
    const int stones = 1 + static_cast<int>(length(wall.b - wall.a) / stone_m);
    for (int course = 0; course < courses; ++course) {
        // Each course is laid half a stone along from the one below.
        const auto joint = [&](int stone) {
            const float share = share_of(2 * stone - course % 2, 2 * stones);
            return mixed(wall.a, wall.b, std::clamp(share, 0.0F, 1.0F));
        };
        for (int stone = 0; stone < stones + course % 2; ++stone) {
            const auto [shade, warmth, girth, rise] =
                dice(joint(stone), static_cast<unsigned>(course));
            const float under_m = course == 0 ? -0.3F : course_m * static_cast<float>(course);
            const float top_m = course_m * (static_cast<float>(course + 1) + 0.25F * rise);
            add_beam(tile_at(Kind::wall, joint(stone)), ground_->spot(joint(stone), under_m),
                     ground_->spot(joint(stone + 1), under_m), 2 * wall.radius_m + 0.12F * girth,
                     top_m - under_m, true,
                     mixed(rgb(0x8F918C), rgb(0xA39A88), warmth) * (0.8F + 0.3F * shade));
        }
    }
    casters_.push_back({wall.a, wall.b, 0.6F, 0.6F, 0.9F});
}

void Props::add_fence(Vec2 from, Vec2 to, float span_m) {
    const int spans = 1 + static_cast<int>(length(to - from) / span_m);
    for (int span = 0; span <= spans; ++span) {
        const Vec2 here = mixed(from, to, share_of(span, spans));
        const Vec2 next = mixed(from, to, share_of(span + 1, spans));
        const Colour wood = rgb(0x8C7355) * (0.9F + 0.2F * dice(here)[0]);
        add_post(tile_at(Kind::fence, here), ground_->spot(here, -0.2F), 1.4F, 0.09F, 0.08F, 3,
                 wood * 0.85F);
        if (span == spans) break;
        for (const float height_m : {0.42F, 0.88F}) {
            add_beam(tile_at(Kind::fence, here), ground_->spot(here, height_m),
                     ground_->spot(next, height_m), 0.05F, 0.12F, false, wood);
        }
    }
}

void Props::add_reeds(const Barrier& pond) {
    const int count = static_cast<int>(std::min(pond.radius_m * 40, 500.0F));
    for (int i = 0; i < count; ++i) {
        const auto [angle, out, size, hue] = dice(pond.a, static_cast<unsigned>(i));
        const Vec2 place =
            pond.a + direction(full_turn * angle) * (pond.radius_m * (1 - 0.1F * out));
        if (noise(place * 0.3F).r < 0.6F) continue;
        add_post(tile_at(Kind::reed, place), ground_->spot(place), 0.5F + 0.6F * size, 0.05F, 0, 3,
                 mixed(rgb(0x4E7A35), rgb(0xA5A857), hue));
    }
}

// The floor of a wood is dark already, so its trees need cast no shadows.
void Props::add_mapped_woods() {
    constexpr float most_places = 12'000;
    const Landscape& land = ground_->land();
    const Vec2 size = land.field.size();
    const float spacing_m = std::max(std::sqrt(size.x * size.y / most_places), 7.0F);
    const std::size_t casters = casters_.size();
    for (int row = 0; row < floor_to_int(size.y / spacing_m); ++row) {
        for (int column = 0; column < floor_to_int(size.x / spacing_m); ++column) {
            const auto [east, north, girth, unused] = dice(column, row, 2);
            const Vec2 place = land.field.low + Vec2{static_cast<float>(column) + east,
                                                     static_cast<float>(row) + north} *
                                                    spacing_m;
            if (land.cover.at(place).is_wood() && land.barriers.has_room(place, 1))
                add_tree(place, 0.2F + 0.25F * girth, true);
        }
    }
    casters_.resize(casters);
}

void Props::add_woods_outside() {
    const Box& field = ground_->land().field;
    const Box country = field.grown(330);
    for (int i = 0; i < 2200; ++i) {
        const auto [east, north, size, stray] = dice(i, 0, 1);
        const Vec2 place = country.low + Vec2{east * country.size().x, north * country.size().y};
        const bool wooded = noise(place * (1.0F / 60)).a > 0.76F || stray < 0.015F;
        if (wooded && !field.grown(14).contains(place)) add_tree(place, 0.4F + 0.6F * size, true);
    }
}

}  // namespace skittish::figure::land
