#include "server/net/report.hpp"

#include <cmath>

#include "common/text.hpp"

namespace skittish {
namespace {

constexpr std::size_t longest_ranges = 200;

/// The order on the wire, for writing and for reading.
void report_fields(auto& report, auto& field, const auto& list) {
    net::in_order(field, report.scenario, report.state, report.tick, report.ticks,
                  report.ticks_per_s, report.living, report.unassigned, report.viewers,
                  report.traffic.resends, report.traffic.late_intents);
    list(report.dropped, [&](auto& drop) { net::in_order(field, drop.first, drop.second); });
    list(report.daemons, [&](auto& daemon) {
        net::in_order(field, daemon.address, daemon.role, daemon.process, daemon.animals,
                      daemon.ids, daemon.round_trip_s, daemon.silent_s, daemon.traffic.resends,
                      daemon.traffic.late_intents);
    });
}

}  // namespace

Bytes encode_report(const Report& report) {
    Bytes bytes;
    ByteWriter out(bytes);
    const auto field = [&]<class T>(const T& value) {
        if constexpr (Scalar<T>) {
            out.put(value);
        } else {
            out.put_text(value);
        }
    };
    report_fields(report, field, [&](const auto& items, const auto& each) {
        out.put(static_cast<std::uint32_t>(items.size()));
        for (const auto& item : items) each(item);
    });
    return bytes;
}

Report decode_report(ByteView bytes) {
    Report report;
    ByteReader in(bytes);
    const auto field = [&]<class T>(T& value) {
        if constexpr (Scalar<T>) {
            value = in.get<T>();
        } else {
            value = excerpt(in.get_text(), 2 * longest_ranges);
        }
        if constexpr (std::is_floating_point_v<T>) {
            if (!std::isfinite(value) || value < 0) throw Malformed("a number is impossible");
        }
    };
    report_fields(report, field, [&](auto& items, const auto& each) {
        for (auto left = in.get<std::uint32_t>(); left > 0; --left) each(items.emplace_back());
    });
    return report;
}

std::string ranges_of(std::vector<AnimalId> ids) {
    std::ranges::sort(ids);
    std::string text;
    for (std::size_t first = 0, last = 0; first < ids.size(); first = ++last) {
        if (text.size() > longest_ranges) return text + ",...";
        while (last + 1 < ids.size() && ids[last + 1] == ids[last] + 1) ++last;
        text += (first > 0 ? "," : "") + std::to_string(ids[first]);
        if (last > first) text += '-' + std::to_string(ids[last]);
    }
    return text;
}

}  // namespace skittish
