#include "server/watch/feed.hpp"

#include <filesystem>

#include "common/text.hpp"
#include "server/watch/live_feed.hpp"
#include "server/watch/playback.hpp"

namespace skittish {

std::unique_ptr<Feed> open_feed(const std::string& source, const std::string& key_file,
                                double wait_s) {
    std::error_code absent;
    const std::size_t colon = source.rfind(':');
    const bool is_address = colon != std::string::npos && parse_count(source.substr(colon + 1)) &&
                            !std::filesystem::exists(source, absent);
    if (is_address) return std::make_unique<LiveFeed>(source, key_file, wait_s);
    return std::make_unique<Playback>(source);
}

}  // namespace skittish
