#include "lab/calibration/forecast.hpp"

#include <ranges>

#include "common/host/parallel.hpp"
#include "common/limits.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"
#include "lab/calibration/baselines.hpp"
#include "world/world.hpp"

namespace skittish::lab {
namespace {

/// Brains are run over up to this much of the real past, so that their emotions suit the start.
constexpr double lead_in_s = 1;

std::optional<std::size_t> species_called(const Model& scenario, const std::string& kind) {
    const auto& species = scenario.settings.conditions().species;
    return index_of(std::views::transform(species, &Species::name), lower_case(kind));
}

/// The group that stands for the real flock.
Group flock_for(const Model& scenario, const std::string& kind) {
    const auto named = species_called(scenario, kind);
    const auto rank = [&](const Group& group) {
        return std::tuple(!group.scripted(), group.species == named, group.count);
    };
    const auto best = std::ranges::max_element(scenario.groups, {}, rank);
    if (best == scenario.groups.end() || best->scripted())
        throw InputError({scenario.name}, "expected a scenario with animals that have brains");
    return {.species = best->species, .brain = best->brain};
}

std::shared_ptr<const Model> stage_for(const Model& scenario, const Episode& episode,
                                       std::uint64_t seed, bool jostle) {
    Model stage = scenario;
    stage.seed = seed;
    stage.events.clear();
    stage.modules = {};
    stage.hills = {};
    stage.land = {.field = scenario.land.field,
                  .fenced = false,
                  .barriers = Barriers({}, Box{}.grown(limits::reach_m))};
    const Group flock = flock_for(scenario, episode.kinds.front());
    stage.groups.assign(episode.flock_size, flock);
    for (const std::string& kind : std::span(episode.kinds).subspan(episode.flock_size)) {
        stage.groups.push_back(
            {.species = static_cast<std::uint8_t>(species_called(scenario, kind).value_or(0)),
             .waypoints = {{0, {}}}});
    }
    stage.animals = 0;
    for (Group& group : stage.groups) group.first = stage.animals++;
    if (!jostle) {
        const std::string& name = scenario.settings.conditions().species[flock.species].name;
        xml::Assignment calm("jostle.speed", "0", {std::make_shared<xml::Origin>(), 0});
        calm.steps.insert(calm.steps.begin(), name);
        stage.settings.set(calm);
    }
    return std::make_shared<const Model>(std::move(stage));
}

/// Out of everyone's sight, for an animal whose place is not known.
void send_away(World& world, AnimalId id) {
    const float edge_m = 0.9F * static_cast<float>(limits::reach_m);
    world.apply(input::Pose{id, {edge_m - static_cast<float>(id), edge_m}, {}});
}

/// Puts every body where it was `before_s` earlier, had it kept its latest velocity.
void pose_all(World& world, const Start& start, double before_s) {
    for (AnimalId id = 0; id < start.known.size(); ++id) {
        if (const std::optional<Kinematics>& motion = start.known[id]) {
            world.apply(input::Pose{
                id, motion->place - motion->latest * static_cast<float>(before_s), motion->latest});
        } else {
            send_away(world, id);
        }
    }
}

void run_ahead(World& world, const Episode& episode, const Start& start, double coast_s) {
    const double rate_hz = world.model().tick_rate_hz;
    const auto ticks = static_cast<Tick>(std::llround(episode.horizon_s * rate_hz));
    pose_all(world, start, 0);
    for (Tick tick = 0; tick < ticks; ++tick) {
        const auto reach_s = static_cast<float>(coasted_m(tick / rate_hz, coast_s));
        const float kept = 1 - reach_s / static_cast<float>(coast_s);
        for (auto id = static_cast<AnimalId>(episode.flock_size); id < start.known.size(); ++id) {
            if (const std::optional<Kinematics>& threat = start.known[id]) {
                world.apply(input::Pose{id, threat->place + threat->latest * reach_s,
                                        threat->latest * kept});
            } else {
                send_away(world, id);
            }
        }
        world.step();
    }
}

/// Some consecutive starts of one episode. Their number is fixed, so no result depends on threads.
struct Stretch {
    const Episode* episode;
    std::vector<const Start*> starts;
};

std::vector<Stretch> stretches_of(std::span<const Episode> episodes, std::uint32_t every) {
    constexpr std::size_t longest = 50;
    std::vector<Stretch> stretches;
    for (const Episode& episode : episodes) {
        for (std::size_t i = 0; i < episode.starts.size() && episode.flock_size > 0; i += every) {
            if (i / every % longest == 0) stretches.push_back({&episode, {}});
            stretches.back().starts.push_back(&episode.starts[i]);
        }
    }
    return stretches;
}

// One world follows the real animals, and a copy of it runs ahead from each start.
Miss miss_over(const Model& scenario, const Stretch& stretch, const ForecastOptions& options) {
    const Episode& episode = *stretch.episode;
    const std::uint32_t runs = std::max(options.runs, 1U);
    std::vector<std::vector<Vec2>> predicted(stretch.starts.size(),
                                             std::vector<Vec2>(episode.flock_size));
    for (std::uint32_t run = 0; run < runs; ++run) {
        World follower(stage_for(scenario, episode, scenario.seed + run, options.runs > 0));
        World ahead = follower;
        double followed_s = -std::numeric_limits<double>::infinity();
        for (std::size_t i = 0; i < stretch.starts.size() && !interrupted(); ++i) {
            const Start& start = *stretch.starts[i];
            const double gap_s = std::min(start.time_s - followed_s, lead_in_s);
            followed_s = start.time_s;
            for (auto left = std::llround(gap_s * scenario.tick_rate_hz); left > 0; --left) {
                pose_all(follower, start, static_cast<double>(left) / scenario.tick_rate_hz);
                follower.step();
            }
            ahead = follower;
            run_ahead(ahead, episode, start, options.coast_s);
            for (AnimalId id = 0; id < episode.flock_size; ++id) {
                predicted[i][id] =
                    predicted[i][id] + ahead.at(col::position, id) * (1 / static_cast<float>(runs));
            }
        }
    }
    Miss miss;
    for (std::size_t i = 0; i < predicted.size(); ++i) {
        for (std::size_t animal = 0; animal < episode.flock_size; ++animal)
            miss.add(*stretch.starts[i], animal, predicted[i][animal]);
    }
    return miss;
}

}  // namespace

std::vector<std::string> threats_in(const Model& scenario, const std::string& kind,
                                    std::span<const Tracks> tracks) {
    const auto& species = scenario.settings.conditions().species;
    const Species& prey = species[flock_for(scenario, kind).species];
    std::vector<std::string> threats;
    for (const Tracks& track : tracks) {
        for (const Tracks::Animal& animal : track.animals) {
            const auto hunter = species_called(scenario, animal.kind);
            if (hunter && animal.kind != kind && species[*hunter].hunts(prey))
                intern(threats, animal.kind);
        }
    }
    return threats;
}

Miss forecast_miss(const Model& scenario, std::span<const Episode> episodes,
                   const ForecastOptions& options) {
    const std::vector<Stretch> stretches = stretches_of(episodes, options.every);
    std::vector<Miss> parts(stretches.size());
    options.threads.for_each(stretches.size(), [&](std::size_t i) {
        parts[i] = miss_over(scenario, stretches[i], options);
    });
    if (interrupted()) throw Interrupted();
    Miss miss;
    for (const Miss& part : parts) miss += part;
    return miss;
}

}  // namespace skittish::lab
