#pragma once

#include <vector>

#include "server/watch/feed.hpp"

namespace skittish::viewer {

struct KeyHelp {
    std::string_view keys;
    std::string_view meaning;
};

/// The keys that work on this feed, but for those that the View menu shows.
std::vector<KeyHelp> keys_for(const Feed::Status& status);
/// Within a panel.
void show_keys(const Feed::Status& status);

}  // namespace skittish::viewer
