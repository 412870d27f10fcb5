#include "common/recording/salvage.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <utility>

#include "common/recording/parts.hpp"
#include "common/recording/schema.hpp"

namespace skittish {
namespace {

/// What `read` gives, or nothing if that part is damaged.
template <class Read>
auto if_sound(const std::string& path, const Read& read) -> std::optional<decltype(read())> {
    try {
        return parts::guarded(path, read);
    } catch (const DamagedRecording&) {
        return std::nullopt;
    }
}

/// What `read` gives. If that part is damaged, the error ends with `consequence`.
template <class Read>
auto needed(const std::string& path, std::string_view consequence, const Read& read) {
    try {
        return parts::guarded(path, read);
    } catch (const DamagedRecording& error) {
        throw InputError(fmt::format("{}. {}", error.finding(), consequence));
    }
}

constexpr std::string_view nothing_saved = "Without that, nothing can be saved";
constexpr std::string_view only_frames = "Without that, its frames can be saved only as a .csv";

}  // namespace

Salvage::Salvage(std::string path)
    : path_(std::move(path)),
      database_(needed(path_, nothing_saved, [this] { return parts::open(path_, true); })),
      format_(needed(path_, nothing_saved, [this] { return &parts::format_of(path_, database_); })),
      head_(needed(path_, nothing_saved, [this] { return parts::read_head(database_); })) {
    if (head_.is_of_a_run()) return;
    // Imported frames may come at any tick, so only their list says which follows which.
    needed(path_, "Import the tracks again", [this] {
        parts::list_frames(database_, head_, imported_ticks_);
        parts::check_frame_list(database_);
    });
}

std::optional<Tick> Salvage::tick_of_frame(std::size_t number) const {
    if (!head_.is_of_a_run())
        return number < imported_ticks_.size() ? std::optional(imported_ticks_[number])
                                               : std::nullopt;
    const double near = std::floor((static_cast<double>(number) - 1e-6) * head_.tick_rate_hz /
                                   head_.record_rate_hz);
    if (near > std::numeric_limits<Tick>::max() - 3) return std::nullopt;
    auto tick = static_cast<Tick>(std::max(near - 1, 0.0));
    while (std::cmp_less(times_due(tick, head_.record_rate_hz, head_.tick_rate_hz), number)) ++tick;
    return tick;
}

void Salvage::frames(const std::function<bool(const Frame&, bool)>& take) const {
    // The list of frames cannot be trusted to say where they end, so a long silence does.
    constexpr std::size_t most_lost_keys = 2'000;
    std::size_t last_sound_key = 0;
    bool after_loss = false;
    for (std::size_t key = 0; key <= last_sound_key + most_lost_keys; ++key) {
        std::optional<Frame> frame;
        for (std::size_t i = 0; i < frames_per_key; ++i) {
            const std::optional<Tick> tick = tick_of_frame(key * frames_per_key + i);
            if (!tick) return;
            frame = if_sound(path_, [&] {
                return parts::read_frame(database_, *format_, head_, *tick,
                                         frame ? &*frame : nullptr);
            });
            if (!frame || frame->next_id > head_.animal_count()) {
                after_loss = true;
                break;
            }
            last_sound_key = key;
            if (!take(*frame, std::exchange(after_loss, false))) return;
        }
    }
}

Recipe Salvage::recipe() const {
    Recipe recipe = head_.recipe;
    needed(path_, only_frames, [&] { parts::read_recipe(database_, recipe); });
    return recipe;
}

std::vector<Input> Salvage::inputs() const {
    return needed(path_, only_frames, [this] {
        parts::check_inputs(database_);
        return parts::read_inputs(database_, 0, std::numeric_limits<Tick>::max(), true);
    });
}

std::vector<Births> Salvage::births() const {
    return needed(path_, only_frames, [this] { return parts::read_births(database_, *format_); });
}

std::optional<std::vector<Deaths>> Salvage::deaths() const {
    return if_sound(path_, [this] { return parts::read_deaths(database_, *format_); });
}

Notes Salvage::notes() const {
    std::vector<std::string> damaged;
    return if_sound(path_, [&] { return parts::read_notes(database_, damaged); }).value_or(Notes{});
}

std::vector<Tick> Salvage::checkpoint_ticks() const {
    return if_sound(path_, [this] { return parts::list_checkpoints(database_); })
        .value_or(std::vector<Tick>{});
}

std::optional<StoredCheckpoint> Salvage::checkpoint_at(Tick tick) const {
    return if_sound(path_, [&] {
        // It is read twice, so that none of it is handed out unless all of it is sound.
        parts::check_chunks(parts::open_checkpoint(path_, database_, *format_, tick));
        return parts::open_checkpoint(path_, database_, *format_, tick);
    });
}

}  // namespace skittish
