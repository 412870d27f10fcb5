#include <map>
#include <ranges>
#include <set>
#include <unordered_map>

#include "lab/tracks/table/positions.hpp"
#include "lab/tracks/track_stream.hpp"

namespace skittish::lab {
namespace {

using PartNames = std::vector<std::string>;

/// How one point, or the mean of some, behaves.
struct PartRecord {
    double seen = 0;
    double mean_step = 0;
    /// The diagonal of the box that holds the middle 90% of each coordinate.
    double range = 0;
};

/// Every body part of every animal, in up to about a million places spread over the table.
class PartSample {
  public:
    PartSample(const Table& table, const Layout& layout, const PartNames& parts,
               const TrackHints& hints)
        : places_(parts.size()) {
        constexpr std::size_t block_rows = 500;
        const std::size_t stride =
            1 + table.size() * layout.positions.size() * parts.size() / 1'000'000;
        const PointReader reader(table, layout, hints);
        std::unordered_map<std::string_view, std::size_t> latest;  // by id
        for (std::size_t row = 0; row < table.size(); ++row) {
            if (row % block_rows == 0 && stride > 1) latest.clear();
            if (row / block_rows % stride != 0) continue;
            const std::size_t slot = before_.size();
            std::size_t& last =
                latest.try_emplace(layout.id ? table.at(row, *layout.id) : "", slot).first->second;
            for (std::size_t i = 0; i < layout.positions.size(); ++i) {
                before_.push_back(last + i);
                add(reader, row, layout.positions[i], parts);
            }
            last = slot;
        }
    }

    [[nodiscard]] PartRecord record_of(const Indices& parts) const {
        PartRecord record;
        std::array<std::vector<double>, 2> coordinates;
        double steps = 0;
        for (std::size_t slot = 0; slot < before_.size(); ++slot) {
            const Fix place = mean_at(slot, parts);
            if (!place.present()) continue;
            ++record.seen;
            coordinates[0].push_back(place.x);
            coordinates[1].push_back(place.y);
            const double step = distance(place, mean_at(before_[slot], parts));
            if (before_[slot] != slot && !std::isnan(step))
                record.mean_step += (step - record.mean_step) / ++steps;
        }
        for (std::vector<double>& values : coordinates) {
            if (values.empty()) break;
            std::ranges::sort(values);
            const std::size_t margin = values.size() / 20;
            record.range =
                std::hypot(record.range, values[values.size() - 1 - margin] - values[margin]);
        }
        return record;
    }

    /// Whether one row's place is mostly the last row's too, as a whole group's centre would be.
    [[nodiscard]] bool is_shared(std::size_t part) const {
        std::size_t others = 0;
        std::size_t same = 0;
        for (std::size_t slot = 1; slot < before_.size(); ++slot) {
            if (before_[slot] == slot - 1) continue;
            ++others;
            if (distance(places_[part][slot], places_[part][slot - 1]) == 0) ++same;
        }
        return 3 * same > others;
    }

  private:
    void add(const PointReader& reader, std::size_t row, const Layout::Position& position,
             const PartNames& parts) {
        for (std::vector<Fix>& places : places_) places.emplace_back();
        for (const Layout::Point& point : position.points) {
            const auto part = std::ranges::lower_bound(parts, point.part) - parts.begin();
            if (!reader.is_unlikely(row, point))
                places_[static_cast<std::size_t>(part)].back() = reader.at(row, point);
        }
    }

    [[nodiscard]] Fix mean_at(std::size_t slot, const Indices& parts) const {
        Fix sum{0, 0};
        for (const std::size_t part : parts)
            sum = {sum.x + places_[part][slot].x, sum.y + places_[part][slot].y};
        const auto count = static_cast<double>(parts.size());
        return {sum.x / count, sum.y / count};
    }

    std::vector<std::vector<Fix>> places_;  ///< by part, then by slot: one animal in one row
    Indices before_;                        ///< the same animal's last slot, or else this one
};

/// The body's centre if it is named. Otherwise the mean of the parts, unless one has a shorter
/// path: a head that sways or a tail that wags adds to the path, and nothing takes from it.
Indices steadiest_parts(const PartSample& sample, const PartNames& parts) {
    std::vector<PartRecord> records;
    records.reserve(parts.size());
    for (std::size_t part = 0; part < parts.size(); ++part)
        records.push_back(sample.record_of({part}));
    const double widest = std::ranges::max(records, {}, &PartRecord::range).range;
    // A landmark, such as a corner of the arena, stays where it is.
    const auto travels = [&](std::size_t part) { return records[part].range >= widest / 4; };
    double most_seen = 0;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        if (travels(part)) most_seen = std::max(most_seen, records[part].seen);
    }

    const bool has_plain = parts.front().empty();
    std::map<std::size_t, std::size_t> centres;  // by rank
    Indices good;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        const auto rank = rank_as_centre(parts[part]);
        const bool is_animals_own = !has_plain || !sample.is_shared(part);
        if (rank && is_animals_own && records[part].range > 0 &&
            records[part].seen >= most_seen / 2 && (travels(part) || !has_plain))
            centres.emplace(*rank, part);
        if (travels(part) && records[part].seen >= 0.8 * most_seen) good.push_back(part);
    }
    if (!centres.empty()) return {centres.begin()->second};
    if (has_plain) return {0};

    const std::size_t steadiest =
        std::ranges::min(good, {}, [&](std::size_t part) { return records[part].mean_step; });
    const PartRecord mean = sample.record_of(good);
    const bool mean_will_do =
        mean.seen >= 0.8 * most_seen && mean.mean_step <= 1.005 * records[steadiest].mean_step;
    return mean_will_do ? good : Indices{steadiest};
}

std::string list_of_parts(const PartNames& parts) {
    std::string list;
    for (const std::string& part : parts)
        list += (list.empty() ? "" : ", ") + (part.empty() ? "the plain x and y" : part);
    return excerpt(list, 120);
}

/// The parts that have these names, if all do.
std::optional<PartNames> parts_called(const PartNames& names, const PartNames& parts) {
    PartNames found;
    for (const std::string& name : names) {
        const auto part =
            std::ranges::find(parts, ColumnName(name).key,
                              [](const std::string& each) { return ColumnName(each).key; });
        if (part == parts.end()) return std::nullopt;
        found.push_back(*part);
    }
    return found.empty() ? std::nullopt : std::optional(found);
}

/// A table with a row for each part gives one of them.
void choose_part_rows(const Table& table, const Header& header, const TrackHints& hints,
                      Layout& layout) {
    layout.part = header.best(usual::part_columns, "--part");
    if (layout.part == layout.id || hints.parts == PartNames{"none"}) layout.part.reset();
    if (!layout.part) return;
    std::set<std::string_view> distinct;
    for (std::size_t row = 0; row < table.size() && distinct.size() < 1'000; ++row)
        distinct.insert(table.at(row, *layout.part));
    const PartNames parts(distinct.begin(), distinct.end());
    if (parts.empty()) return;
    const std::string centre = std::ranges::min(parts, {}, [](const std::string& part) {
        return rank_as_centre(part).value_or(std::numeric_limits<std::size_t>::max());
    });
    auto chosen = parts_called(hints.parts, parts);
    if (hints.parts.empty() && (parts.size() == 1 || rank_as_centre(centre))) chosen = {centre};
    if (!chosen || chosen->size() > 1)
        header.fail("each body part has its own rows; name one with --part: " +
                    list_of_parts(parts));
    layout.kept_part = chosen->front();
    layout.choices.push_back("only the rows of " + excerpt(layout.kept_part));
}

PartNames parts_in_layout(const Layout& layout) {
    std::set<std::string> parts;
    for (const Layout::Position& position : layout.positions) {
        for (const Layout::Point& point : position.points) parts.insert(point.part);
    }
    return {parts.begin(), parts.end()};
}

/// Animals that lack a body part are left out only if the user chose that part.
void keep_only_parts(const PartNames& chosen, bool given, const Header& header, Layout& layout) {
    const std::set<std::string> kept(chosen.begin(), chosen.end());
    std::erase_if(layout.positions, [&](Layout::Position& position) {
        const std::size_t column = position.points.front().x;
        std::erase_if(position.points,
                      [&](const Layout::Point& point) { return !kept.contains(point.part); });
        if (position.points.size() == kept.size() || given)
            return position.points.size() < kept.size();
        header.fail(
            fmt::format("{} could be another animal or another body part; name the parts "
                        "to use with --part, or give --part none if every pair of columns "
                        "is an animal",
                        excerpt(header.written()[column])));
    });
    if (layout.positions.empty()) header.lack("--part: no animal has all of these parts");
}

/// A feeder or a corner of the picture is written again in every row, to the last digit.
void drop_landmarks(const Table& table, Layout& layout) {
    const auto is_still = [&](const Layout::Position& position) {
        const Layout::Point& point = position.points.front();
        return std::ranges::all_of(std::views::iota(std::size_t{1}, table.size()),
                                   [&](std::size_t row) {
                                       return table.at(row, point.x) == table.at(0, point.x) &&
                                              table.at(row, point.y) == table.at(0, point.y);
                                   });
    };
    constexpr std::size_t fewest_rows = 5;
    if (table.size() < fewest_rows || !layout.known->positions.empty() ||
        std::ranges::all_of(layout.positions, is_still))
        return;
    std::erase_if(layout.positions, [&](const Layout::Position& position) {
        const std::size_t x = position.points.front().x;
        if (position.animal.empty() || parse_count(position.animal) ||
            std::ranges::any_of(ColumnName(position.animal).words, is_animal_name) ||
            is_missing(table.at(0, x)) || !is_still(position))
            return false;
        layout.doubts.push_back(
            excerpt(table.header[x]) +
            " never changes, and is left out as a landmark; --part none keeps it");
        return true;
    });
}

}  // namespace

void choose_parts(const Table& table, const Header& header, const TrackHints& hints,
                  Layout& layout) {
    choose_part_rows(table, header, hints, layout);
    if (hints.parts.empty()) drop_landmarks(table, layout);
    const PartNames parts = parts_in_layout(layout);
    const bool given = !hints.parts.empty() && hints.parts != PartNames{"none"} && !layout.part;
    if (parts.size() == 1 && !given) return;
    constexpr std::size_t most_parts = 200;
    if (parts.size() > most_parts && !given)
        header.fail("expected at most 200 body parts; name those to use with --part");

    auto chosen = parts_called(given ? hints.parts : hints.earlier_parts, parts);
    if (given && !chosen)
        header.lack("--part " + list_of_parts(hints.parts) + ": there is no such body part");
    if (!chosen) {
        chosen.emplace();
        for (const std::size_t part :
             steadiest_parts(PartSample(table, layout, parts, hints), parts))
            chosen->push_back(parts[part]);
    }
    if (!given && layout.positions.size() == 1 && std::ranges::none_of(parts, names_a_body_part)) {
        layout.doubts.push_back(
            list_of_parts(parts) +
            " are taken as parts of one body; if each is an animal, give --part none");
    }
    keep_only_parts(*chosen, given, header, layout);
    layout.choices.push_back(fmt::format("{}{} chosen among {}",
                                         chosen->size() > 1 ? "the mean of " : "",
                                         list_of_parts(*chosen), list_of_parts(parts)));
}

}  // namespace skittish::lab
