#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/recipe.hpp"
#include "environment/landscape.hpp"
#include "environment/maps/cut.hpp"
#include "environment/routes.hpp"

#include "world/scenario/settings.hpp"
#include "world/scenario/tuning.hpp"

namespace skittish {

struct Waypoint {
    double time_s;
    Vec2 place;
};

/// A place that the scenario wants some animals to go to.
struct Goal {
    Vec2 place;
    float radius_m = 1;
    float m_per_s = 0;  ///< 0 for a brisk walk
    double from_s = 0;
    float stay_s = 0;  ///< before the next
};

/// A <herd>, an <animal>, or what a module adds, such as a <swarm>.
struct Group {
    AnimalId first = 0;
    std::uint8_t species = 0;
    std::size_t brain = 0;  ///< in Settings::brains
    std::uint32_t count = 1;
    Vec2 centre;
    /// A herd is scattered over a disc or a rectangle. An animal has neither.
    std::optional<float> radius_m;
    std::optional<Vec2> size_m;
    /// It starts in this area. Without `has_centre` the seed says where, and a herd that was given
    /// no size is spread over all of it.
    std::shared_ptr<const Area> inside;
    bool has_centre = false;
    bool has_size = false;
    std::optional<float> z;
    std::optional<double> heading_degrees;
    std::vector<Waypoint> waypoints;  ///< only a scripted animal has any
    float strength = 1;               ///< at the start, as a share of the most
    float pace = 1;                   ///< multiplies its speeds
    std::vector<Goal> goals;          ///< in turn
    bool flying = false;              ///< a module places and moves it

    [[nodiscard]] bool scripted() const { return !waypoints.empty(); }
    [[nodiscard]] Mover mover() const {
        if (flying) return Mover::wings;
        return scripted() ? Mover::script : Mover::legs;
    }
    [[nodiscard]] AnimalId end() const { return first + count; }
};

/// A model of the user's own. It is only looked at: bodies pass through it.
struct Scenery {
    std::string model;  ///< its key in Recipe::files
    Location where;
    Vec2 place;
    float above_ground_m = 0;
    float heading_degrees = 0;
    float scale = 1;
};

/// The first tick at or after a time.
inline Tick first_tick_from(double time_s, double tick_rate_hz) {
    return static_cast<Tick>(std::ceil(std::max(time_s * tick_rate_hz - 1e-6, 0.0)));
}

struct Event {
    Tick tick;
    xml::Assignment assignment;
};

/// A scenario file, checked and compiled. It never changes, so any number of worlds can share it.
struct Model {
    std::string name;
    std::uint64_t seed = 1;
    double tick_rate_hz = 30;
    Tick ticks = 0;
    bool until_done =
        false;  ///< it ends sooner, once a module says that what it waits for has happened
    Landscape land;
    Barriers fences;  ///< the land's fences and walls alone, and every gate as if it were shut
    /// Makes the terrain for another seed. It is empty if the terrain does not depend on one.
    std::function<Terrain(std::uint64_t seed)> hills;
    double start_utc_s = 0;                  ///< since 1970 began
    std::vector<std::string> map_summaries;  ///< what was taken from each map, in words
    std::vector<Scenery> scenery;
    std::vector<Group> groups;           ///< in id order
    bool random_placement = false;       ///< the seed says where each group starts
    std::vector<Disc> kept_clear;        ///< where no group then starts, such as a fold
    std::uint32_t animals = 0;           ///< at the start
    bool has_births = false;             ///< some group breeds
    std::uint32_t population_limit = 0;  ///< births never take the living past this
    Settings settings;                   ///< as they are before any event
    std::vector<Event> events;           ///< in the order they happen
    std::vector<Tuning> tunings;
    Bag modules;  ///< what modules have read from the file
    Recipe recipe;
    /// The user's own figure files that were taken from the disk. figure::with_figures reads them.
    std::vector<std::string> unread_figures;

    [[nodiscard]] bool breeds(const Group& group) const {
        return group.mover() == Mover::legs && settings.conditions().species[group.species].breeds;
    }
    /// In the order of their first groups.
    [[nodiscard]] std::vector<std::uint8_t> breeding_species() const;
};

/// The children of a <scenario> that a PATH can create.
std::vector<std::string_view> scenario_elements();

/// From the disk. `argument` is a path, or the name of a shipped scenario. Without `read_map`,
/// a scenario can use only those maps that are already cut.
std::shared_ptr<const Model> load_scenario(const std::string& argument,
                                           const std::vector<Override>& overrides,
                                           Warnings& warnings, const MapReader& read_map = {});
/// From `text`, as if it were a file called `name` in the current folder.
std::shared_ptr<const Model> parse_scenario(const std::string& name, const std::string& text,
                                            const std::vector<Override>& overrides,
                                            Warnings& warnings, const MapReader& read_map = {});
/// From a recording's or a world's own copy of the files.
std::shared_ptr<const Model> load_scenario(const Recipe& recipe);
/// The recipe's scenario file, with its overrides written in.
xml::Node scenario_tree(const Recipe& recipe);

}  // namespace skittish
