#include "server/ranks/news.hpp"

#include "common/host/memory.hpp"

namespace skittish {
namespace {

void operator+=(Traffic& sum, const Traffic& more) {
    sum.resends += more.resends;
    sum.late_intents += more.late_intents;
}

}  // namespace

TickNews pooled(const World& world, const TickNews& own) {
    if (!world.bands().divided()) return own;
    TickNews all;
    for (const auto& [living, sent, lives, late] : gather(world, own)) {
        all.living += living;
        all.sent.messages += sent.messages;
        all.sent.bytes += sent.bytes;
        std::ranges::copy(lives.births, std::back_inserter(all.lives.births));
        std::ranges::copy(lives.deaths, std::back_inserter(all.lives.deaths));
        std::ranges::copy(late, std::back_inserter(all.late));
    }
    std::ranges::sort(all.late);
    return all;
}

FinalNews end_ranks(const World& world, FinalNews own) {
    announce(world, order::End{});
    own.peak_bytes = peak_memory_bytes();
    FinalNews all;
    for (const auto& [traffic, dropped, peak_bytes] : gather(world, own)) {
        all.traffic += traffic;
        all.dropped += dropped;
        all.peak_bytes = std::max(all.peak_bytes, peak_bytes);
    }
    return all;
}

Report pooled(const World& world, Report own) {
    if (!world.bands().divided()) return own;
    announce(world, order::Report{});
    const std::vector<Bytes> reports = world.bands().gather(encode_report(own));
    for (std::size_t rank = 1; rank < reports.size(); ++rank) {
        Report other = decode_report(reports[rank]);
        own.living += other.living;
        own.unassigned += other.unassigned;
        own.traffic += other.traffic;
        for (std::size_t reason = 0; reason < own.dropped.size(); ++reason)
            own.dropped[reason].second += other.dropped.at(reason).second;
        for (Report::Daemon& daemon : other.daemons) {
            daemon.address += " of rank " + std::to_string(rank);
            own.daemons.push_back(std::move(daemon));
        }
    }
    return own;
}

}  // namespace skittish
