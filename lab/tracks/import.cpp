#include "lab/tracks/import.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <numbers>
#include <utility>

#include "common/limits.hpp"
#include "common/recording/recorder.hpp"
#include "common/text.hpp"
#include "lab/tracks/table/names.hpp"
#include "lab/tracks/track_stream.hpp"
#include "server/watch/playback.hpp"

namespace skittish::lab {
namespace {

/// Frames hold millimetres in 32 bits.
constexpr double farthest_stored_m = 2'000'000;

std::pair<Fix, Fix> bounds_of(const Tracks& tracks) {
    Fix low;
    Fix high;
    for (const Tracks::Sample& sample : tracks.samples) {
        for (const Fix& fix : sample.fixes) {
            low = {std::fmin(low.x, fix.x), std::fmin(low.y, fix.y)};
            high = {std::fmax(high.x, fix.x), std::fmax(high.y, fix.y)};
        }
    }
    return {low, high};
}

/// Moves the middle of the tracks' bounds to the origin.
void centre_tracks(Tracks& tracks) {
    const auto [low, high] = bounds_of(tracks);
    // By whole millimetres, so that positions given in those are stored exactly.
    const Fix middle{std::round(500 * (low.x + high.x)) / 1000,
                     std::round(500 * (low.y + high.y)) / 1000};
    for (Tracks::Sample& sample : tracks.samples) {
        for (Fix& fix : sample.fixes) fix = {fix.x - middle.x, fix.y - middle.y};
    }
}

/// The slowest rate that has a tick for each sample, allowing for times rounded to a millisecond.
double tick_rate_for(const Tracks& tracks) {
    const auto fits = [&](double rate_hz) {
        double last = -1;
        return std::ranges::all_of(tracks.samples, [&](const Tracks::Sample& sample) {
            const double tick = std::round(sample.time_s * rate_hz);
            return std::abs(tick / rate_hz - sample.time_s) < 0.6e-3 &&
                   tick > std::exchange(last, tick);
        });
    };
    for (int rate_hz = 1; rate_hz <= limits::tick_rate_hz; ++rate_hz) {
        if (fits(rate_hz)) return rate_hz;
        if (rate_hz % 6 == 0 && fits(rate_hz / 1.001)) return rate_hz / 1.001;  // as in 29.97
    }
    return limits::tick_rate_hz;
}

std::string figure_for_kind(const std::string& kind) {
    constexpr auto figures = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"person", "person human shepherd herder farmer walker"},
        {"dog", "dog sheepdog collie fox dingo"},
        {"wolf", "wolf canis coyote hyena lion predator threat"},
        {"deer", "deer elk reindeer caribou antelope gazelle cervus capreolus rangifer"},
        {"zebra", "zebra horse pony donkey equus"},
        {"goat", "goat ibex chamois capra"},
        {"chick", "chick chicken hen bird duck goose pigeon hawk falcon"},
    });
    for (const std::string& word : ColumnName(kind).words) {
        for (const auto& [figure, kinds] : figures) {
            if (rank_in(kinds, lower_case(word))) return std::string(figure);
        }
    }
    return "sheep";
}

/// As the value of an attribute, within the length of a name.
std::string name_for_xml(std::string_view name) {
    std::string escaped;
    for (const char letter : excerpt(name)) {
        const bool special = std::string_view("&<>\"").find(letter) != std::string_view::npos;
        escaped += special ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
    }
    return escaped;
}

/// A scenario of scripted animals, which gives the viewer a field, names and figures.
RecordingHead head_for(const Tracks& tracks, Fix size, double rate_hz,
                       const std::optional<ImportLand>& land, double first_s) {
    RecordingHead head{.tick_rate_hz = rate_hz, .record_rate_hz = rate_hz};
    Warnings ignored_warnings;
    Sources::Files& files = head.recipe.files;
    // The shipped files that any scenario reads.
    files = parse_scenario("bare.xml", "<scenario><animal/></scenario>", {}, ignored_warnings)
                ->recipe.files;
    files.erase("bare.xml");

    std::vector<std::string> kinds;
    std::string animals;
    for (AnimalId id = 0; id < tracks.animals.size(); ++id) {
        const Tracks::Animal& animal = tracks.animals[id];
        const std::string kind(trimmed(excerpt(animal.kind)));
        const std::string file = fmt::format("kind-{}.xml", intern(kinds, kind));
        if (kinds.size() > limits::species - 2)
            throw InputError({tracks.name}, "expected fewer kinds of animal; check --kind-column");
        files[std::string(imported_prefix) + file] = fmt::format(
            R"(<species name="{}" diet="{}" figure="{}"/>)", name_for_xml(animal.kind),
            animal.predator || is_predator_name(kind) ? "meat" : "grass", figure_for_kind(kind));
        animals += fmt::format("  <animal name=\"{}\" species=\"{}\"><waypoint/></animal>\n",
                               name_for_xml(animal.name), file);
        if (head.animals.empty() || head.animals.back().kind != kind)
            head.animals.push_back({id, 0, kind});
        ++head.animals.back().count;
    }

    const auto side = [](double extent_m) {
        return std::min(std::ceil(1.2 * extent_m + 20), limits::field_side_m);
    };
    std::filesystem::path name = std::filesystem::path(tracks.name).lexically_normal();
    if (!name.has_filename()) name = name.parent_path();
    head.recipe.scenario = fmt::format("{}{} (tracks).xml", imported_prefix, name.stem().string());
    const std::string attributes =
        land ? fmt::format(" seed=\"{}\"{}", land->scenario->seed, land->start_attribute(first_s))
             : "";
    const std::string ground =
        land ? land->elements(head.recipe)
             : fmt::format("  <field width=\"{}\" depth=\"{}\" fenced=\"off\"/>\n", side(size.x),
                           side(size.y));
    files[head.recipe.scenario] =
        fmt::format("<scenario duration=\"{}\" tick-rate=\"{}\"{}>\n{}{}</scenario>\n",
                    tracks.samples.back().time_s, rate_hz, attributes, ground, animals);
    return head;
}

/// Works out from the places alone how each animal is drawn.
class PostureEstimator {
  public:
    PostureEstimator(const Tracks& tracks, const Terrain& terrain)
        : tracks_(&tracks),
          terrain_(&terrain),
          frame_(Frame::of_absent(0, static_cast<AnimalId>(tracks.animals.size()))) {
        std::ranges::fill(frame_[Frame::Column::action], static_cast<int>(Action::stand));
        // Backwards, so that each starts where it will first be seen, facing the way it will go.
        for (std::size_t sample = tracks.samples.size(); sample-- > 0;) pose(sample);
    }

    /// An animal that is lost keeps its last place, and is not drawn.
    const Frame& pose(std::size_t sample) {
        using enum Frame::Column;
        constexpr double standing_m_per_s = 0.1;
        constexpr double running_m_per_s = 2;
        const auto thousandths = [](double value) {
            return static_cast<std::int32_t>(
                std::lround(1000 * std::clamp(value, -farthest_stored_m, farthest_stored_m)));
        };
        for (AnimalId id = 0; id < frame_.size(); ++id) {
            const Fix place = tracks_->samples[sample].fixes[id];
            const Fix velocity = place.present() ? velocity_at(sample, id) : Fix{0, 0};
            const double speed = distance({0, 0}, velocity);
            Posture doing = speed > running_m_per_s ? Posture::running : Posture::walking;
            if (speed < standing_m_per_s) doing = Posture::standing;
            frame_[posture][id] = static_cast<int>(place.present() ? doing : Posture::absent);
            frame_[vx][id] = thousandths(velocity.x);
            frame_[vy][id] = thousandths(velocity.y);
            if (!place.present()) continue;
            frame_[x][id] = thousandths(place.x);
            frame_[y][id] = thousandths(place.y);
            frame_[z][id] = thousandths(
                terrain_->height_at({static_cast<float>(place.x), static_cast<float>(place.y)}));
            if (doing == Posture::standing) continue;
            const double turns = std::atan2(velocity.y, velocity.x) / (2 * std::numbers::pi);
            frame_[heading][id] =
                static_cast<std::int32_t>(std::lround(36'000 * (turns + 1)) % 36'000);
        }
        return frame_;
    }

  private:
    /// Over about half a second around the sample, or a tracker's jitter would spin the animal.
    [[nodiscard]] Fix velocity_at(std::size_t sample, AnimalId id) const {
        const std::vector<Tracks::Sample>& samples = tracks_->samples;
        const auto reaches = [&](std::size_t from, std::size_t to) {
            return to < samples.size() && samples[to].fixes[id].present() &&
                   std::abs(samples[from].time_s - samples[sample].time_s) < 0.25;
        };
        std::size_t first = sample;
        std::size_t last = sample;
        while (reaches(first, first - 1)) --first;
        while (reaches(last, last + 1)) ++last;
        if (first == last) return {0, 0};
        const double span_s = samples[last].time_s - samples[first].time_s;
        const Fix from = samples[first].fixes[id];
        const Fix to = samples[last].fixes[id];
        return {(to.x - from.x) / span_s, (to.y - from.y) / span_s};
    }

    const Tracks* tracks_;
    const Terrain* terrain_;
    Frame frame_;
};

void check_extent(const Tracks& tracks, Fix size, Warnings& warnings) {
    if (tracks.samples.back().time_s > limits::duration_s) {
        throw InputError({tracks.name},
                         "a recording lasts at most 100 days; choose some with --from and --until");
    }
    const double side_m = std::max(size.x, size.y);
    const std::string span = fmt::format("these tracks span {:.0f} km, ", side_m / 1000);
    if (side_m > 2 * farthest_stored_m)
        throw InputError({tracks.name}, span + "and a recording holds at most 4,000");
    if (side_m > limits::field_side_m)
        warnings.add({tracks.name}, span + "and the viewer's field only 20, so some run off it");
}

}  // namespace

void import_tracks(Tracks tracks, const std::optional<ImportLand>& land, const std::string& path,
                   bool overwrite, Warnings& warnings) {
    if (tracks.samples.size() < 2)
        throw InputError({tracks.name}, "expected positions at two times or more");
    const double first_s = tracks.samples.front().time_s;
    for (Tracks::Sample& sample : tracks.samples) sample.time_s -= first_s;
    const auto [low, high] = bounds_of(tracks);
    const Fix size{high.x - low.x, high.y - low.y};
    if (land) {
        land->check_holds(tracks, warnings);
    } else {
        centre_tracks(tracks);
    }
    check_extent(tracks, size, warnings);
    const double rate_hz = tick_rate_for(tracks);
    const auto tick_of = [&](const Tracks::Sample& sample) {
        return static_cast<Tick>(std::llround(sample.time_s * rate_hz));
    };
    const auto surplus = std::ranges::unique(tracks.samples, {}, tick_of);
    if (!surplus.empty()) {
        warnings.add({tracks.name},
                     fmt::format("a recording has at most 480 frames a second, so {} are left out",
                                 with_commas(surplus.size())));
    }
    tracks.samples.erase(surplus.begin(), surplus.end());

    const RecordingHead head = head_for(tracks, size, rate_hz, land, first_s);
    const auto scenario = load_scenario(head.recipe);  // nothing is written that would not open
    Recorder recorder(path, head, overwrite);
    PostureEstimator estimator(tracks, scenario->land.terrain);
    for (std::size_t sample = 0; sample < tracks.samples.size(); ++sample) {
        Frame frame = estimator.pose(sample);
        frame.tick = tick_of(tracks.samples[sample]);
        recorder.add(std::move(frame));
        if (recorder.waiting_bytes() > std::size_t{8} << 20U) recorder.commit();
    }
    recorder.close();
}

}  // namespace skittish::lab
