#include "world/scenario/placement.hpp"

#include <bitset>
#include <map>
#include <numbers>
#include <numeric>
#include <set>
#include <unordered_map>
#include <utility>

#include "body/life.hpp"
#include "common/maths/portable.hpp"
#include "common/maths/random.hpp"
#include "world/scenario/pens.hpp"
#include "world/scenario/random_starts.hpp"

namespace skittish {
namespace {

/// Squares of ground that hold one body each, so that animals put on different ones cannot overlap.
class Pitches {
  public:
    explicit Pitches(float side_m) : side_m_(side_m) {}

    /// The nearest point to `wanted` at which a body of this radius lies within one square.
    [[nodiscard]] Vec2 fitted(Vec2 wanted, float radius_m) const {
        const Vec2 corner =
            Vec2{std::floor(wanted.x / side_m_), std::floor(wanted.y / side_m_)} * side_m_;
        return Box{corner, corner + Vec2{side_m_, side_m_}}.grown(-radius_m).nearest(wanted);
    }

    /// False if the square was taken.
    bool take(Vec2 point) {
        const auto along = [this](float metres) {
            return static_cast<std::uint32_t>(floor_to_int(metres / side_m_));
        };
        const std::uint32_t column = along(point.x);
        const std::uint32_t row = along(point.y);
        auto taken = tiles_[std::uint64_t{row / tile_side} << 32U | column / tile_side]
                           [row % tile_side * tile_side + column % tile_side];
        if (taken) return false;
        taken = true;
        return true;
    }

  private:
    static constexpr std::size_t tile_side = 32;

    float side_m_;
    std::unordered_map<std::uint64_t, std::bitset<tile_side * tile_side>> tiles_;
};

/// Unlike `scatter`, this never spills out of its area. It tries the group's own disc or rectangle
/// first, if it has one, and then anywhere.
Vec2 scatter_inside(const Model& model, std::uint64_t seed, const Group& group, Vec2 centre,
                    AnimalId id, float radius_m, Pitches& pitches) {
    constexpr std::uint32_t patience = 24;
    constexpr std::uint32_t most_tries = 1'000'000;
    const Area& area = *group.inside;
    const std::uint32_t tries_nearby = group.has_centre || group.has_size ? 400 : 0;
    Vec2 half = group.size_m ? *group.size_m * 0.5F : Vec2{1, 1} * group.radius_m.value_or(0);
    for (std::uint32_t attempt = 0; attempt < most_tries; ++attempt) {
        if (attempt >= patience && attempt < tries_nearby)
            half = half * 1.02F + Vec2{radius_m, radius_m} * 0.25F;
        const std::array<float, 4> chance = draw(seed, Purpose::placement, id, attempt + 1);
        const Vec2 offset{half.x * either_way(chance[0]), half.y * either_way(chance[1])};
        if (attempt < tries_nearby && !group.size_m && length(offset) > half.x) continue;
        const Vec2 place = pitches.fitted(
            attempt < tries_nearby ? centre + offset : area.candidate(chance), radius_m);
        if (area.contains(place) && model.land.barriers.has_room(place, radius_m) &&
            pitches.take(place))
            return place;
    }
    throw InputError("the layer that a herd starts inside has no room for all of it");
}

/// The animal stays within `pen`, unless that is null.
Vec2 scatter(const Model& model, std::uint64_t seed, const Group& group, Vec2 centre,
             const Enclosure* pen, AnimalId id, float radius_m, Pitches& pitches) {
    constexpr std::uint32_t patience = 24;
    constexpr std::uint32_t most_tries = 400;
    if (group.inside) return scatter_inside(model, seed, group, centre, id, radius_m, pitches);
    const Box& bounds = pen != nullptr ? pen->bounds() : model.land.barriers.bounds();
    // No smaller than the herd could stand in.
    const float least_m = radius_m * std::sqrt(static_cast<float>(group.count - 1));
    Vec2 half = group.size_m ? *group.size_m * 0.5F
                             : Vec2{1, 1} * std::max(group.radius_m.value_or(0), least_m);
    Vec2 place = centre;
    for (std::uint32_t attempt = 0; attempt < most_tries; ++attempt) {
        if (attempt >= patience) half = half * 1.02F + Vec2{radius_m, radius_m} * 0.25F;
        const std::array<float, 4> chance = draw(seed, Purpose::placement, id, attempt + 1);
        const Vec2 low = bounds.nearest(centre - half);
        const Vec2 size = bounds.nearest(centre + half) - low;
        const Vec2 wanted = low + Vec2{size.x * chance[0], size.y * chance[1]};
        const Vec2 fitted = pitches.fitted(wanted, radius_m);
        if (pen != nullptr && !pen->contains(fitted)) continue;
        place = fitted;
        const bool inside = group.size_m || length(place - centre) <= half.x;
        if (inside && model.land.barriers.has_room(place, radius_m) && pitches.take(place))
            return place;
    }
    const std::array<float, 4> chance = draw(seed, Purpose::placement, id, 0);
    return model.land.barriers.pushed_out(place + Vec2{chance[2], chance[3]} * radius_m, radius_m);
}

/// Whether an animal that is given a place of its own stands nearly on an earlier one. A pile of
/// bodies would cost the square of their number until it had come apart.
class Spots {
  public:
    /// False if the spot was taken.
    bool take(Vec2 place, std::uint8_t species, float radius_m) {
        // Two points in one of these squares are less than a radius apart.
        const Vec2 square = place * (std::numbers::sqrt2_v<float> / radius_m);
        return points_.emplace(place.x, place.y).second &&
               squares_.emplace(species, floor_to_int(square.x), floor_to_int(square.y)).second;
    }

  private:
    std::set<std::pair<float, float>> points_;  ///< of every species, since two on one cannot part
    std::set<std::tuple<std::uint8_t, int, int>> squares_;
};

bool is_herd(const Group& group) { return group.radius_m || group.size_m; }

/// Puts single animals where the file says, or beside a barrier that is there. Those whose spot
/// was taken have no place yet. The result is by group.
std::vector<std::optional<Vec2>> place_singles(const Model& model, std::uint64_t seed,
                                               std::span<const Vec2> centres, Pitches& pitches) {
    std::vector<std::optional<Vec2>> places;
    Spots spots;
    for (const Group& group : model.groups) {
        const Vec2 centre = centres[places.size()];
        places.emplace_back();
        if (is_herd(group) || group.flying || (group.inside && !group.has_centre)) continue;
        const Species& species = model.settings.conditions().species[group.species];
        const float radius_m = species.radius_m.most() * size_of(species, seed, group.first);
        const Vec2 place = group.scripted() ? place_on_path(group.waypoints, 0)
                                            : model.land.barriers.pushed_out(centre, radius_m);
        if (group.scripted() || spots.take(place, group.species, species.radius_m.usual))
            places.back() = place;
        for (const Vec2 corner : {Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{-1, -1}})
            pitches.take(place + corner * radius_m);
    }
    return places;
}

/// Calls `take(place)` for each animal of a group, and then `finish(group)`, group after group.
/// Each place depends on all those before it.
void scatter_all(const Model& model, std::uint64_t seed, const SetupProgress& progress,
                 const auto& take, const auto& finish) {
    const std::vector<Species>& species = model.settings.conditions().species;
    Pitches pitches(pitch_side_m(model));
    const std::vector<Vec2> centres = starting_centres(model, seed);
    const std::vector<std::optional<Vec2>> singles = place_singles(model, seed, centres, pitches);

    constexpr AnimalId between_reports = 500'000;
    for (std::size_t i = 0; i < model.groups.size(); ++i) {
        const Group& group = model.groups[i];
        const std::optional<Vec2>& given = singles[i];
        const float radius_m = species[group.species].widest_m() + 0.004F;
        // A width and a depth say just where the herd is, even if a fence runs through it.
        const std::optional<Pen> pen =
            group.size_m ? std::nullopt : pen_of(model, group, centres[i]);
        const Enclosure* const ground = pen && pen->has_room() ? &pen->ground : nullptr;
        for (AnimalId id = group.first; id < group.end() && !group.flying; ++id) {
            take(given ? *given
                       : scatter(model, seed, group, centres[i], ground, id, radius_m, pitches));
            if (progress && (id + 1) % between_reports == 0) progress(id + 1, model.animals);
        }
        finish(group);
    }
}

/// A group's ids run by rows of this height, so that neighbours in the field are neighbours in
/// memory.
int row_of(Vec2 place) { return floor_to_int(place.y / 15); }

/// The rows of a group that are in one share.
struct RowsOfShare {
    int first = std::numeric_limits<int>::min();
    int last = std::numeric_limits<int>::max();
    std::uint32_t animals_before = 0;
};

/// To find them, every animal has to be placed once, but no place has to be kept.
std::vector<RowsOfShare> rows_of_share(const Model& model, std::uint64_t seed, Share share,
                                       const SetupProgress& progress) {
    if (share.count == 1) return std::vector<RowsOfShare>(model.groups.size());
    std::vector<RowsOfShare> shares;
    std::map<int, std::uint32_t> counts;
    const auto finish = [&](const Group& group) {
        RowsOfShare& own = shares.emplace_back();
        std::swap(own.first, own.last);
        std::uint32_t before = 0;
        for (const auto& [row, count] : std::exchange(counts, {})) {
            if (std::size_t{before} * share.count / group.count == share.number) {
                if (own.first > row) own = {row, row, before};
                own.last = row;
            }
            before += count;
        }
    };
    scatter_all(model, seed, progress, [&](Vec2 place) { ++counts[row_of(place)]; }, finish);
    return shares;
}

}  // namespace

StartingPlaces starting_places(const Model& model, std::uint64_t seed, Share share,
                               const SetupProgress& progress) {
    const std::vector<RowsOfShare> shares = rows_of_share(model, seed, share, progress);
    auto rows = shares.begin();
    StartingPlaces start;
    const auto take = [&](Vec2 place) {
        if (row_of(place) >= rows->first && row_of(place) <= rows->last)
            start.places.push_back(place);
    };
    const auto finish = [&](const Group& group) {
        const std::size_t earlier = start.ids.size();
        std::ranges::sort(std::span(start.places).subspan(earlier), {},
                          [](Vec2 place) { return std::tuple(row_of(place), place.x, place.y); });
        start.ids.resize(start.places.size());
        const std::span ids = std::span(start.ids).subspan(earlier);
        std::iota(ids.begin(), ids.end(), group.first + rows++->animals_before);
    };
    scatter_all(model, seed, progress, take, finish);
    return start;
}

Vec2 place_on_path(const std::vector<Waypoint>& path, double time_s) {
    const auto next = std::ranges::upper_bound(path, time_s, {}, &Waypoint::time_s);
    if (next == path.begin()) return next->place;
    const Waypoint& last = *std::prev(next);
    if (next == path.end()) return last.place;
    return last.place +
           (next->place - last.place) *
               static_cast<float>((time_s - last.time_s) / (next->time_s - last.time_s));
}

}  // namespace skittish
