#include "common/recording/recording.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <utility>

#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "common/recording/parts.hpp"
#include "common/recording/schema.hpp"
#include "common/text.hpp"

namespace skittish {
namespace {

constexpr Tick any_tick = std::numeric_limits<Tick>::max();
constexpr std::string_view salvage_advice = ". `skittish export --salvage` saves what is sound";

}  // namespace

std::int64_t RecordingHead::model_at(Tick tick) const {
    const auto later = model_switches.upper_bound(tick);
    return later == model_switches.begin() ? model_version : std::prev(later)->second;
}

std::size_t RecordingHead::animal_count() const {
    return animals.empty() ? 0 : animals.back().first + animals.back().count;
}

std::int64_t times_due(Tick tick, double rate_hz, double tick_rate_hz) {
    return static_cast<std::int64_t>(std::floor(tick * rate_hz / tick_rate_hz + 1e-6));
}

DamagedRecording::DamagedRecording(const std::string& path, const std::string& what)
    : InputError({path}, fmt::format("the recording is damaged: {}{}", what, salvage_advice)) {}

std::string DamagedRecording::finding() const {
    const std::string_view message = what();
    return std::string(message.substr(0, message.size() - salvage_advice.size()));
}

Recording::Recording(std::string path)
    : path_(std::move(path)),
      database_(parts::open(path_)),
      format_(&parts::format_of(path_, database())) {
    parts::guarded(path_, [this] {
        const Statement snapshot = database().snapshot();
        head_ = parts::read_head(database());
        parts::read_recipe(database(), head_.recipe);
        parts::list_frames(database(), head_, ticks_);
        parts::check_frame_list(database());
        closed_ = database().query("SELECT 1 FROM run WHERE closed").next();
        has_checksums_ = database().has_table("checksums");
    });
}

const Database& Recording::database() const {
    if (!database_) throw std::logic_error("the recording was released");
    return *database_;
}

const Format& Recording::format() const {
    // `resume` may have converted the file since it was opened.
    if (database_ && format_ != &current_format()) {
        parts::guarded(path_, [this] {
            Statement version = database().query("PRAGMA user_version");
            if (version.next() && version.integer(0) == recording_version)
                format_ = &current_format();
        });
    }
    return *format_;
}

std::size_t Recording::frames_by(Tick tick) const {
    if (ticks_.empty() || tick >= ticks_.back())
        parts::guarded(path_, [this] { parts::list_frames(database(), head_, ticks_); });
    return static_cast<std::size_t>(std::ranges::upper_bound(ticks_, tick) - ticks_.begin());
}

std::optional<Tick> Recording::find_tick(std::string_view sql, Tick tick) const {
    return parts::guarded(path_, [&]() -> std::optional<Tick> {
        Statement row = database().query(sql, tick);
        if (!row.next()) return std::nullopt;
        if (row.integer(0) < 0 || row.integer(0) > tick) throw Malformed("a tick is out of place");
        return static_cast<Tick>(row.integer(0));
    });
}

Tick Recording::last_tick() const { return frames_by(any_tick) == 0 ? 0 : ticks_.back(); }

Tick Recording::reached_tick() const {
    check_inputs_once();
    return std::max(
        {last_tick(), checkpoint_before(any_tick),
         find_tick("SELECT tick FROM inputs WHERE tick <= ? ORDER BY tick DESC", any_tick)
             .value_or(0)});
}

Notes Recording::notes() const {
    std::vector<std::string> damaged;
    Notes notes = parts::guarded(path_, [&] { return parts::read_notes(database(), damaged); });
    if (std::exchange(warned_of_notes_, true)) return notes;
    for (const std::string& name : damaged) {
        log::warn(fmt::format("{}: warning: its note \"{}\" is damaged or edited, and is ignored",
                              path_, excerpt(name)));
    }
    return notes;
}

std::optional<Tick> Recording::tick_after(Tick tick) const {
    const std::size_t next = frames_by(tick);
    return next < ticks_.size() ? std::optional(ticks_[next]) : std::nullopt;
}

const Frame& Recording::frame_at(Tick tick) {
    const std::size_t count = frames_by(tick);
    return *parts::guarded(path_, [&] {
        if (count == 0) throw Malformed("its first frame is missing");
        const std::size_t wanted = count - 1;
        const std::size_t key = wanted - wanted % frames_per_key;
        if (!frame_ || frame_number_ < key || frame_number_ > wanted) {
            frame_ = parts::read_frame(database(), format(), head_, ticks_[key], nullptr);
            frame_number_ = key;
        }
        for (; frame_number_ < wanted; ++frame_number_)
            frame_ =
                parts::read_frame(database(), format(), head_, ticks_[frame_number_ + 1], &*frame_);
        // A run that is going on may have gained more animals.
        if (frame_->next_id > head_.animal_count())
            head_.animals = parts::read_head(database()).animals;
        if (frame_->next_id > head_.animal_count())
            throw Malformed("a frame has more animals than its list of them");
        return &*frame_;
    });
}

Tick Recording::checkpoint_before(Tick tick) const {
    return find_tick("SELECT tick FROM checkpoints WHERE tick <= ? ORDER BY tick DESC", tick)
        .value_or(0);
}

std::vector<Tick> Recording::checkpoint_ticks() const {
    return parts::guarded(path_, [this] { return parts::list_checkpoints(database()); });
}

StoredCheckpoint Recording::checkpoint_at(Tick tick) const {
    return parts::open_checkpoint(path_, database(), format(), tick);
}

std::vector<Births> Recording::births() const {
    return parts::guarded(path_, [this] { return parts::read_births(database(), format()); });
}

std::vector<Deaths> Recording::deaths() const {
    return parts::guarded(path_, [this] { return parts::read_deaths(database(), format()); });
}

void Recording::check_inputs_once() const {
    if (!inputs_checked_) parts::guarded(path_, [this] { parts::check_inputs(database()); });
    inputs_checked_ = true;
}

std::vector<Input> Recording::inputs(Tick from, Tick until) const {
    check_inputs_once();
    return parts::guarded(path_, [&] { return parts::read_inputs(database(), from, until, true); });
}

std::vector<Input> Recording::lasting_inputs(Tick until) const {
    check_inputs_once();
    return parts::guarded(path_, [&] { return parts::read_inputs(database(), 0, until, false); });
}

void Recording::check_checkpoints() const {
    for (const Tick tick : checkpoint_ticks()) {
        parts::check_chunks(checkpoint_at(tick));
        if (std::cmp_greater_equal(times_due(tick, head_.record_rate_hz, head_.tick_rate_hz),
                                   ticks_.size()))
            throw Malformed("its last frames are missing");
    }
}

void Recording::check_whole() {
    parts::guarded(path_, [this] {
        const Statement snapshot = database().snapshot();
        const Tick last = last_tick();
        double next_progress_s = wall_time_s() + 2;
        for (std::optional<Tick> tick = 0; tick; tick = tick_after(*tick)) {
            frame_at(*tick);
            if (wall_time_s() < next_progress_s) continue;
            next_progress_s = wall_time_s() + (log::is_terminal() ? 0.25 : 10);
            log::progress(fmt::format("{:.0f}% checked", 100.0 * *tick / std::max(last, Tick{1})));
        }
        check_checkpoints();
        check_inputs_once();
        std::ignore = births();
        // With no checksum there is nothing to compare the deaths with.
        if (has_checksums_) std::ignore = deaths();
        parts::check_structure(database());
    });
}

}  // namespace skittish
