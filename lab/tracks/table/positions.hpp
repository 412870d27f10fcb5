#pragma once

#include "lab/tracks/table/header.hpp"
#include "lab/tracks/table/numbers.hpp"
#include "lab/tracks/tracks.hpp"

/// Which columns hold positions, whose they are, and what they say.
namespace skittish::lab {

/// Whether any columns are named as a pair of coordinates for some animal or body part.
bool has_labelled_pair(const Header& header);

/// Sets the layout's positions, each with every point that the header has for it.
void find_positions(const Header& header, const TrackHints& hints, Layout& layout);

/// pandas and R rename repeated columns x, y, x.1, y.1 and so on.
void add_numbered_positions(const Header& header, Layout& layout);

/// Leaves each position with the same body parts, those that best follow the whole animal.
void choose_parts(const Table& table, const Header& header, const TrackHints& hints,
                  Layout& layout);

/// Where a part stands among the names for a body's middle, if it is one.
std::optional<std::size_t> rank_as_centre(std::string_view part);
/// Whether any word of this name is a usual part of a body.
bool names_a_body_part(std::string_view name);

/// Reads coordinates, in the file's own units.
class PointReader {
  public:
    PointReader(const Table& table, const Layout& layout, const TrackHints& hints);

    /// Undefined where the point is missing. Throws if a cell is no coordinate.
    [[nodiscard]] Fix at(std::size_t row, const Layout::Point& point) const;
    /// Whether the tracker itself doubts the point.
    [[nodiscard]] bool is_unlikely(std::size_t row, const Layout::Point& point) const;
    [[nodiscard]] const Notation& notation() const { return notation_; }

  private:
    [[nodiscard]] double coordinate(std::size_t row, std::size_t column, double most_degrees) const;
    [[nodiscard]] Fix pair_at(std::size_t row, std::size_t column) const;

    const Table* table_;
    const KnownLayout* known_;
    bool geographic_;
    double least_likelihood_;
    Notation notation_;
};

}  // namespace skittish::lab
