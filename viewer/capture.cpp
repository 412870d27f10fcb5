#include <fmt/core.h>

#include "common/median.hpp"
#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "viewer/output/offscreen.hpp"
#include "viewer/output/png.hpp"
#include "viewer/output/video.hpp"
#include "viewer/viewer.hpp"

namespace skittish::viewer {
namespace {

/// Brings a viewer to the times that are to be pictured: by seeking, or by waiting for them.
class CaptureSession {
  public:
    CaptureSession(const Options& options, const Offscreen& context, Feed& feed)
        : options_(&options),
          context_(&context),
          feed_(&feed),
          viewer_(options, feed),
          live_(feed.status().live) {}

    /// False if a live run ends first. It may have gone past `time_s` already.
    bool reach(double time_s) {
        if (!live_) {
            feed_->seek(time_s);
            return true;
        }
        for (double heard_s = wall_time_s(); !viewer_.observe() || now_s() < time_s;) {
            if (feed_->status().finished || interrupted()) return false;
            if (!feed_->status().lost) heard_s = wall_time_s();
            if (wall_time_s() - heard_s > options_->wait_s) {
                throw std::runtime_error(
                    fmt::format("lost the world at {}, and did not find it again "
                                "within {} s",
                                options_->source, options_->wait_s));
            }
            feed_->update(wall_time_s(), 0.005);
        }
        return true;
    }

    /// Goes to the first picture's time, having seen enough of what led up to it for the trails.
    void begin() {
        const double at_s = options_->at_s.value_or(0);
        if (!live_ && options_->view_settings.shows(Overlay::trails)) {
            for (int back = static_cast<int>(Trails::span_s / Trails::step_s); back > 0; --back) {
                feed_->seek(at_s - back * Trails::step_s);
                viewer_.observe();
            }
        }
        if (!reach(at_s)) {
            throw std::runtime_error(
                interrupted() ? "interrupted"
                              : fmt::format("the run ended before a picture could be taken; it was "
                                            "last seen at {:.1f} s",
                                            now_s()));
        }
    }

    void draw() { viewer_.draw(options_->size, static_cast<float>(1 / options_->frames_per_s)); }
    Picture take() {
        draw();
        return context_->picture();
    }

    [[nodiscard]] double now_s() const { return feed_->moment().time_s; }
    [[nodiscard]] double end_s() const { return options_->until_s.value_or(feed_->status().end_s); }
    /// The simulated time between pictures.
    [[nodiscard]] double step_s() const {
        return options_->speed.value_or(1) / options_->frames_per_s;
    }

  private:
    const Options* options_;
    const Offscreen* context_;
    Feed* feed_;
    Viewer viewer_;
    bool live_;
};

void film(CaptureSession& session, Video& video) {
    const double start_s = session.now_s();
    const auto frames = static_cast<std::uint64_t>(
        std::max(std::round((session.end_s() - start_s) / session.step_s()), 1.0));
    std::uint64_t frame = 0;
    const auto due_s = [&] { return start_s + static_cast<double>(frame) * session.step_s(); };
    for (double told_s = wall_time_s();
         frame < frames && !interrupted() && session.reach(due_s());) {
        // A live world does not wait, so a picture stands in for those that there was no time for.
        const double taken_s = session.now_s();
        const Picture picture = session.take();
        do {
            video.add(picture);
        } while (++frame < frames && due_s() <= taken_s);
        if (wall_time_s() > told_s + (log::is_terminal() ? 0.5 : 10)) {
            log::progress(fmt::format("frame {} of {}", frame, frames));
            told_s = wall_time_s();
        }
    }
    if (frame == 0 && interrupted()) return;
    const std::string path = video.finish(frame < frames && interrupted());
    log::info(fmt::format("wrote {}: {} frames, from {:.1f} s to {:.1f} s", path, frame, start_s,
                          due_s()));
}

/// Each frame is timed whole: reading it, posing the animals, the panels, and the drawing.
void time_frames(CaptureSession& session, const Options& options) {
    const double start_s = session.now_s();
    session.take();  // the first compiles the shaders
    std::vector<double> times_s;
    while (times_s.size() < options.timed_frames && !interrupted()) {
        const double began_s = wall_time_s();
        session.reach(start_s + static_cast<double>(times_s.size() + 1) * session.step_s());
        session.draw();
        finish_drawing();
        times_s.push_back(wall_time_s() - began_s);
    }
    if (times_s.empty()) return;
    fmt::print("{:.2f} ms a frame: the median of {} at {}x{} on {}\n", 1000 * median(times_s),
               times_s.size(), options.size.width, options.size.height, renderer_name());
}

}  // namespace

void capture(const Options& options) {
    // What can fail at once comes before the wait for a world.
    check_replaceable(options.screenshot, options.force);
    check_replaceable(options.video, options.force);
    std::optional<OutputFile> screenshot;
    std::optional<Video> video;
    if (!options.screenshot.empty()) screenshot.emplace(options.screenshot);
    if (!options.video.empty()) video.emplace(options.video, options.size, options.frames_per_s);
    // Frames are timed as a window in software draws them, without multisampling.
    const Offscreen context(options.size, options.timed_frames == 0);

    const auto feed = open_source(options);
    CaptureSession session(options, context, *feed);
    session.begin();
    if (screenshot) write_png(session.take(), *screenshot);
    if (video) film(session, *video);
    if (options.timed_frames > 0) time_frames(session, options);
    if (interrupted()) throw std::runtime_error("interrupted");
}

}  // namespace skittish::viewer
