#include "server/run/run_recorder.hpp"

#include "common/os/process.hpp"
#include "server/snapshot.hpp"

namespace skittish {
namespace {

constexpr double checkpoints_per_s = 1.0 / 60;
/// A killed run loses at most this much wall time, and memory never holds more than this of it.
constexpr double commit_every_s = 0.5;
constexpr std::size_t commit_bytes = std::size_t{2} << 20U;

/// Whether something that happens at `rate_hz` falls due at this tick.
bool is_due(const World& world, double rate_hz) {
    const double tick_rate_hz = world.model().tick_rate_hz;
    return times_due(world.tick(), rate_hz, tick_rate_hz) >
           times_due(world.tick() - 1, rate_hz, tick_rate_hz);
}

std::string cause_name(Death::Cause cause) {
    switch (cause) {
        case Death::Cause::caught: return "caught";
        case Death::Cause::starved: return "starved";
        case Death::Cause::parched: return "parched";
    }
    return "";
}

}  // namespace

RunRecorder::RunRecorder(const World& world, const std::string& path, double rate_hz,
                         bool overwrite, const Notes& notes)
    : world_(&world),
      rate_hz_(std::min(rate_hz, world.model().tick_rate_hz)),
      recorder_(path, recording_head(world, rate_hz_), overwrite),
      committed_s_(wall_time_s()) {
    recorder_.add(frame_of(world));
    add_checkpoint();
    recorder_.note(notes);
    recorder_.commit();
}

RunRecorder::RunRecorder(const World& world, Recorder recorder, double rate_hz, const Notes& notes)
    : world_(&world),
      rate_hz_(rate_hz),
      recorder_(std::move(recorder)),
      committed_s_(wall_time_s()) {
    if (!world.over()) touched_at_ = world.tick();
    recorder_.note(notes);
    recorder_.commit();
}

void RunRecorder::add(const Input& input) {
    touched_at_ = input.tick;
    recorder_.add(input);
    if (input.kind == Input::remove)
        recorder_.add(Deaths{input.tick, std::string(Deaths::removed), input.animals});
    if (input.kind != Input::place) return;
    const Species& species =
        world_->settings().conditions().species[placed_species(*world_).back()];
    recorder_.add(Births{input.tick, {world_->id_count() - 1, 1, species.name}});
}

void RunRecorder::add_checkpoint() {
    recorder_.add_checkpoint(world_->tick(), world_->hash(),
                             [this](const ChunkSink& sink) { world_->save(sink); });
}

void RunRecorder::add_deaths() {
    std::map<Death::Cause, std::vector<AnimalId>> by_cause;
    for (const std::vector<Death>& all = world_->deaths(); deaths_recorded_ < all.size();
         ++deaths_recorded_)
        by_cause[all[deaths_recorded_].cause].push_back(all[deaths_recorded_].id);
    for (auto& [cause, ids] : by_cause) {
        std::ranges::sort(ids);
        recorder_.add(Deaths{world_->tick(), cause_name(cause), std::move(ids)});
    }
}

void RunRecorder::follow(double now_s) {
    add_deaths();
    if (is_due(*world_, rate_hz_)) recorder_.add(frame_of(*world_));
    if (is_due(*world_, checkpoints_per_s)) add_checkpoint();
    // A run's last tick is committed together with the note that it is the last.
    if (world_->over()) return;
    const bool due =
        now_s - committed_s_ >= commit_every_s || recorder_.waiting_bytes() >= commit_bytes;
    // A first tick shows that the run works, and only then does it replace an older recording.
    if (!due && !recorder_.holds_back()) return;
    recorder_.publish();
    committed_s_ = now_s;
}

void RunRecorder::close(bool in_mid_tick) {
    if (recorder_.holds_back() && !world_->over()) {
        throw std::runtime_error(recorder_.path() +
                                 ": left as it was, since the run stopped before its first tick");
    }
    if (!in_mid_tick && touched_at_ != world_->tick()) add_checkpoint();
    if (!in_mid_tick && world_->over()) recorder_.note({{complete, "yes"}});
    recorder_.close();
}

}  // namespace skittish
