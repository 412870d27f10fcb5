#include <thread>

#include "common/os/process.hpp"
#include "viewer/output/window.hpp"
#include "viewer/viewer.hpp"

namespace skittish::viewer {

void watch(const Options& options) {
    constexpr double shortest_frame_s = 1.0 / 60;
    // Before the wait for a world, but with the window after it, so that none stands there empty.
    require_display();
    const auto feed = open_source(options);
    Window window(options.size);
    Viewer viewer(options, *feed);
    if (options.speed) feed->set_speed(*options.speed);
    if (options.paused) feed->pause(true);

    for (double last_s = wall_time_s();
         !window.closed() && !viewer.told_to_quit() && !interrupted();) {
        const double now_s = wall_time_s();
        const std::vector<Gesture> gestures = window.poll();
        feed->update(now_s, 0);
        viewer.draw(window.size(), static_cast<float>(now_s - last_s), gestures);
        window.present();
        window.set_title(viewer.title());
        last_s = now_s;
        std::this_thread::sleep_for(
            std::chrono::duration<double>(now_s + shortest_frame_s - wall_time_s()));
    }
    viewer.leave();
}

}  // namespace skittish::viewer
