#include "server/net/viewer_sessions.hpp"

#include <utility>

#include "common/text.hpp"
#include "server/net/blobs.hpp"

namespace skittish {
namespace {

// After encoding a snapshot the world waits ten times as long as that took. So any number of
// viewers costs at most about a tenth of its time.
constexpr double snapshot_rest_s = 1.0 / 60;
constexpr double snapshot_rest_per_animal_s = 1e-6;
constexpr double detail_rest_s = 1.0 / 15;
constexpr double detail_rest_per_animal_s = 25e-6;

constexpr std::size_t most_queued_commands = 256;

net::Status::Blob describe(const std::shared_ptr<const ViewerSessions::Blob>& blob) {
    if (!blob) return {};
    return {blob->number, static_cast<std::uint32_t>(blob->bytes.size())};
}

}  // namespace

void ViewerSessions::refresh(std::shared_ptr<const Blob>& blob, Bytes (*encode)(const World&),
                             double rest_s, double now_s) {
    const std::pair moment(world_->tick(), world_->state().history.size());
    if (blob && (blob->moment == moment || now_s < blob->fresh_until_s)) return;
    blob =
        std::make_shared<const Blob>(Blob{++blobs_made_, moment, now_s + rest_s, encode(*world_)});
}

void ViewerSessions::offer(Viewer& viewer, bool with_detail, double now_s) {
    const auto animals = static_cast<double>(world_->id_count());
    refresh(snapshot_, encode_snapshot,
            std::max(snapshot_rest_s, snapshot_rest_per_animal_s * animals), now_s);
    viewer.snapshot = snapshot_;
    if (!with_detail) return;
    refresh(detail_, encode_detail, std::max(detail_rest_s, detail_rest_per_animal_s * animals),
            now_s);
    viewer.detail = detail_;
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
    for (const Blob* blob : {viewer.snapshot.get(), viewer.detail.get()}) {
        if (blob != nullptr && blob->number == number) return &blob->bytes;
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
