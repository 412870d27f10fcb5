#include "world/net/audience.hpp"

#include "world/snapshot.hpp"

namespace skittish {

net::Status Audience::offer(Viewer& viewer, double now_s) {
    // However many watch, snapshots come at most 60 a second, and take at most about a tenth of the
    // world's time, at 50 ns an animal.
    const double rest_s = std::max(1.0 / 60, 500e-9 * static_cast<double>(world_->herd().size()));
    if (!newest_ || (newest_->tick != world_->tick() && now_s >= newest_->taken_s + rest_s)) {
        newest_ = std::make_shared<const Snapshot>(Snapshot{newest_ ? newest_->serial + 1 : 1,
                                                            world_->tick(), now_s,
                                                            encode(frame_of(*world_), Frame{})});
    }
    viewer.snapshot = newest_;
    return {.snapshot = newest_->serial,
            .snapshot_bytes = static_cast<std::uint32_t>(newest_->bytes.size())};
}

const Bytes* Audience::blob(const Viewer& viewer, std::uint32_t number) {
    if (number == 0) return viewer.peer.briefing.get();
    return viewer.snapshot && viewer.snapshot->serial == number ? &viewer.snapshot->bytes : nullptr;
}

}  // namespace skittish
