#pragma once

#include <fmt/core.h>

#include "common/text.hpp"
#include "lab/tracks/table/columns.hpp"
#include "lab/tracks/table/names.hpp"

namespace skittish::lab {

using Indices = std::vector<std::size_t>;

/// Finds columns by their names. `keys` are separated by spaces, the best first.
class Header {
  public:
    Header(std::span<const std::string> names, Location place)
        : written_(names), names_(names.begin(), names.end()), place_(std::move(place)) {}

    [[nodiscard]] const std::vector<ColumnName>& names() const { return names_; }

    [[nodiscard]] std::span<const std::string> written() const { return written_; }

    [[nodiscard]] Indices all(std::string_view keys) const {
        Indices found;
        for (std::size_t i = 0; i < names_.size(); ++i) {
            if (rank_in(keys, names_[i].key)) found.push_back(i);
        }
        return found;
    }

    /// Prefers the column with a known unit, as x_cm to x_px, and a clock in UTC to a local one.
    [[nodiscard]] Layout::Column best(std::string_view keys, std::string_view flag) const {
        Indices found = all(keys);
        const auto rank = [&](std::size_t i) {
            const std::string& unit = names_[i].unit;
            return std::tuple(rank_in(keys, names_[i].key), !metres_in(unit) && unit != "utc",
                              unit);
        };
        std::ranges::sort(found, {}, rank);
        if (found.size() > 1 && rank(found[0]) == rank(found[1]))
            fail(fmt::format("two columns are called {}; rename one, and name the other with {}",
                             excerpt(written_[found[0]]), flag));
        return found.empty() ? Layout::Column{} : found.front();
    }

    /// By its name as written, or else as it is understood.
    [[nodiscard]] Layout::Column called(const std::string& name) const {
        if (const auto exact = index_of(written_, name)) return exact;
        const ColumnName wanted(name);
        for (std::size_t i = 0; i < names_.size() && !wanted.key.empty(); ++i) {
            if (names_[i].key == wanted.key &&
                (wanted.unit.empty() || names_[i].unit == wanted.unit))
                return i;
        }
        return std::nullopt;
    }

    /// The column that the user named, or failing that one with a usual name.
    [[nodiscard]] Layout::Column choose(const std::string& given, std::string_view flag,
                                        std::string_view keys) const {
        if (given.empty()) return best(keys, flag);
        const auto column = called(given);
        if (!column) lack(fmt::format("{} {}: there is no such column", flag, excerpt(given)));
        return column;
    }

    [[noreturn]] void fail(const std::string& message) const { throw InputError(place_, message); }
    [[noreturn]] void lack(const std::string& message) const {
        std::string list;
        for (const std::string& name : written_) list += (list.empty() ? "" : ", ") + name;
        fail(fmt::format("{}. The columns are {}", message, excerpt(list, 400)));
    }

  private:
    std::span<const std::string> written_;
    std::vector<ColumnName> names_;
    Location place_;
};

}  // namespace skittish::lab
