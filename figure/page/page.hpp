#pragma once

#include <functional>

#include "common/os/output_file.hpp"
#include "common/recording/recording.hpp"
#include "world/world.hpp"

/// A recording as one HTML file that plays in a browser; docs/replay.md describes it. The files of
/// web/ play what the files here pack.
namespace skittish::figure::page {

inline constexpr double usual_megabytes = 25;
inline constexpr double fewest_megabytes = 3;
inline constexpr double most_megabytes = 100;

struct Request {
    double megabytes = usual_megabytes;  ///< the page is thinned to at most this size
    /// The world at a tick, once it has sensed. The ticks only rise. It is empty for imported
    /// tracks.
    std::function<const World&(Tick)> world_at;
    /// Is told the share of the work that is done.
    std::function<void(double)> progress = [](double /*share*/) {};
};

/// Returns what the page says of how it was thinned, a sentence for each thing. Throws InputError
/// if no thinning can make it small enough.
std::vector<std::string> write(Recording& recording, const Model& scenario, const Request& request,
                               OutputFile& out);

}  // namespace skittish::figure::page
