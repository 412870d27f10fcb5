#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/vocabulary.hpp"

namespace skittish {

struct RunOptions {
    std::string listen = "127.0.0.1:0";
    std::string key_file;           ///< empty for the user's own
    std::string launch_salt;        ///< what the key was made with, if it is that of a launch
    bool daemons = false;           ///< the built-in brains run in other processes
    std::vector<AnimalId> outside;  ///< to keep for outside brains, in order
    bool real_time = false;
    std::optional<double> speed;  ///< simulated seconds to a second of the clock; else flat out
    double wait_s = 60;           ///< for daemons to join, or to answer
    bool wait_for_viewer = false;
    bool paused = false;  ///< at the start, until a viewer plays it
    bool refuse_control = false;
    std::string recording;
    bool overwrite = false;
    double record_rate_hz = 10;
    double warm_up_s = 0;
};

}  // namespace skittish
