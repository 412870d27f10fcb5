#include "server/net/viewer_sessions.hpp"

#include <utility>

#include "common/text.hpp"
#include "server/net/blobs.hpp"

namespace skittish {
namespace {

// After encoding a blob the world waits ten times as long as that took, for each of its viewers.
// So any number of them costs at most about a tenth of its time.
constexpr double snapshot_rest_s = 1.0 / 60;
constexpr double snapshot_rest_per_animal_s = 1e-6;
constexpr double detail_rest_s = 1.0 / 15;
constexpr double detail_rest_per_animal_s = 25e-6;
/// Choosing a region's animals costs this for each that a rank has.
constexpr double search_rest_per_animal_s = 1e-7;
/// A blob costs as much as this many animals, however few it has.
constexpr std::uint32_t overhead_animals = 300;

constexpr std::size_t most_queued_commands = 256;
/// A frame of more animals than this could take all of rank 0's memory.
constexpr AnimalId most_without_a_region = 10'000'000;

net::Status::Blob describe(const std::optional<ViewerSessions::Blob>& blob) {
    if (!blob) return {};
    return {blob->number, static_cast<std::uint32_t>(blob->bytes.size())};
}

}  // namespace

void ViewerSessions::refresh(std::optional<Blob>& blob, const Interest& interest, double rest_s,
                             double now_s, const std::function<Bytes()>& encode) {
    const std::pair moment(world_->tick(), world_->state().history.size());
    if (blob &&
        ((blob->moment == moment && blob->interest == interest) || now_s < blob->fresh_until_s))
        return;
    blob = Blob{++blobs_made_, moment, interest, now_s + rest_s, encode()};
}

bool ViewerSessions::offer(Viewer& viewer, const net::Ping& ping, double now_s) {
    std::optional<Interest> named;
    if ((ping.flags & net::Ping::names_a_region) != 0) {
        named = {{{ping.west_m, ping.south_m}, {ping.east_m, ping.north_m}}, ping.animal};
        if (!named->region.contains(named->region.low)) return false;
    }
    // The bands own about as many each.
    const std::size_t animals = world_->model().has_births
                                    ? world_->herd().owned() * world_->bands().count()
                                    : world_->id_count();
    if (!named && animals > most_without_a_region) {
        viewer.notice = "this world is too large to send whole: name a region";
        return true;
    }
    const Interest interest = named.value_or(Interest{});
    const auto rest_s = [&](double least_s, double per_animal_s, std::size_t most) {
        const double each_s =
            per_animal_s * static_cast<double>(std::min(animals, most) + overhead_animals) +
            search_rest_per_animal_s * static_cast<double>(world_->herd().owned());
        return std::max(least_s, each_s * static_cast<double>(viewers_.size()));
    };
    // The region makes no difference to the snapshot of a small herd.
    refresh(
        viewer.snapshot, animals > most_in_a_snapshot ? interest : Interest{},
        rest_s(snapshot_rest_s, snapshot_rest_per_animal_s, named ? most_in_a_snapshot : no_animal),
        now_s, [&] { return encode_snapshot(*world_, named); });
    if ((ping.flags & net::Ping::wants_detail) != 0) {
        refresh(viewer.detail, interest,
                rest_s(detail_rest_s, detail_rest_per_animal_s, whole::most_in_detail), now_s,
                [&] { return encode_detail(*world_, interest); });
    }
    return true;
}

net::Status ViewerSessions::status_for(const Viewer& viewer) const {
    const unsigned flags =
        (controllable_ ? net::Status::controllable : 0U) | (pace.paused ? net::Status::paused : 0U);
    return {.snapshot = describe(viewer.snapshot),
            .detail = describe(viewer.detail),
            .commands = viewer.commands,
            .speed = static_cast<float>(pace.speed),
            .flags = static_cast<std::uint8_t>(flags),
            .notice = bytes_of(viewer.notice)};
}

const Bytes* ViewerSessions::blob(const Viewer& viewer, std::uint32_t number) {
    if (number == 0) return viewer.peer.briefing.get();
    for (const std::optional<Blob>* const blob : {&viewer.snapshot, &viewer.detail}) {
        if (*blob && (*blob)->number == number) return &(*blob)->bytes;
    }
    return nullptr;
}

void ViewerSessions::take(Viewer& viewer, const net::Command& command) {
    if (command.number != viewer.commands + 1 || commands_.size() >= most_queued_commands) return;
    ByteReader in(command.input);
    Input input = get_input(in);
    ++viewer.commands;
    if (!controllable_) {
        viewer.notice = "this world refuses control";
    } else if (input.is_of_brains()) {
        viewer.notice = "a viewer cannot speak for a brain";
    } else {
        commands_.emplace_back(viewer.peer.header.epoch, std::move(input));
    }
}

void ViewerSessions::carry_out_commands(const std::function<void(const Input&)>& obey) {
    for (auto& [epoch, input] : std::exchange(commands_, {})) {
        std::string notice;
        input.tick = world_->tick();
        try {
            obey(input);
        } catch (const InputError& error) {
            notice = excerpt(error.what(), 500);
        }
        if (const auto viewer = viewers_.find(epoch); viewer != viewers_.end())
            viewer->second.notice = notice;
    }
}

}  // namespace skittish
