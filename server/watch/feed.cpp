#include "server/watch/feed.hpp"

#include <filesystem>

#include "common/text.hpp"
#include "server/watch/live_feed.hpp"
#include "server/watch/playback.hpp"
#include "world/modules/generations/genes.hpp"

namespace skittish {

bool complete_for_watching(Frame& frame, const Model& scenario,
                           const std::function<std::size_t(AnimalId)>& kind_of) {
    using enum Frame::Column;
    const std::vector<Species>& species = scenario.settings.conditions().species;
    const auto has_its_genes = [&](const Species& one) {
        return index(first_gene) + genes_of(one).size() <= frame.columns.size();
    };
    if (scenario.has_births ? !std::ranges::all_of(species, has_its_genes) : frame.has_births())
        return false;
    frame.drop_absent();
    if (!frame.has_births()) {
        frame.columns.resize(index(kind) + 1);
        for (const AnimalId id : frame.ids) frame[kind].push_back(static_cast<int>(kind_of(id)));
    }
    return std::ranges::all_of(frame[kind], [&](std::int32_t number) {
        return static_cast<std::size_t>(number) < species.size();
    });
}

std::unique_ptr<Feed> open_feed(const std::string& source, const std::string& key_file,
                                double wait_s) {
    std::error_code absent;
    const std::size_t colon = source.rfind(':');
    const bool is_address = colon != std::string::npos && parse_count(source.substr(colon + 1)) &&
                            !std::filesystem::exists(source, absent);
    if (is_address) return std::make_unique<LiveFeed>(source, key_file, wait_s);
    auto playback = std::make_unique<Playback>(source);
    playback->warn_if_unclosed();
    return playback;
}

}  // namespace skittish
