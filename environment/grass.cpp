#include "environment/grass.hpp"

#include <atomic>
#include <numeric>
#include <utility>

#include "common/columns/column.hpp"

namespace skittish {
namespace {

std::size_t cells_within(float length_m) {
    return static_cast<std::uint32_t>(length_m / Grass::cell_m);
}

/// Rounds down to a multiple of 2^-28. Sums of those are exact.
double in_grains(double amount) {
    return static_cast<double>(static_cast<std::int64_t>(amount * 0x1p28)) * 0x1p-28;
}

bool is_possible_growth(double growth) { return growth >= 0 && growth < 1e9; }

/// max(x, 0) with no branch, for whether a cell has been grazed is anyone's guess.
float positive_part(float x) { return 0.5F * (x + std::abs(x)); }

}  // namespace

Grass::Grass(const Box& field)
    : field_(field),
      tile_columns_(cells_within(field.size().x) / tile_side + 1),
      tiles_(tile_columns_ * (cells_within(field.size().y) / tile_side + 1)),
      full_at_(tile_cells) {}

float Grass::edge_of_row_near(const Box& field, float y) {
    const std::size_t row =
        cells_within(std::clamp(y + cell_m / 2, field.low.y, field.high.y) - field.low.y);
    if (row == 0) return field.low.y;
    // Subtracting the field's side rounds, so the row may begin a little south of its line.
    float south = field.low.y + (static_cast<float>(row) - 0.5F) * cell_m;
    float north = south + cell_m;
    while (std::nextafter(south, north) != north) {
        const float middle = std::midpoint(south, north);
        (cells_within(middle - field.low.y) >= row ? north : south) = middle;
    }
    return north;
}

Grass::Address Grass::address_of(Vec2 point) const {
    const std::size_t column = cells_within(point.x - field_.low.x);
    const std::size_t row = cells_within(point.y - field_.low.y);
    return {row / tile_side * tile_columns_ + column / tile_side,
            row % tile_side * tile_side + column % tile_side};
}

Vec2 Grass::middle_of(std::size_t number) const {
    const std::size_t tile = number / tile_cells;
    const std::size_t column = tile % tile_columns_ * tile_side + number % tile_side;
    const std::size_t row = tile / tile_columns_ * tile_side + number % tile_cells / tile_side;
    return field_.low +
           Vec2{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F} * cell_m;
}

void Grass::set_cells(std::span<const Cell> cells) {
    for (const auto [number, full_at] : cells)
        cell_at({number / tile_cells, number % tile_cells}) = full_at;
}

double& Grass::cell_at(Address address) {
    if (tiles_[address.tile] == 0) {
        tiles_[address.tile] = static_cast<std::uint32_t>(full_at_.size() / tile_cells);
        full_at_.resize(full_at_.size() + tile_cells);
    }
    return full_at_[tiles_[address.tile] * tile_cells + address.cell];
}

void Grass::for_each_grazed(const auto& visit) const {
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
        for (std::size_t cell = 0; cell < tile_cells && tiles_[tile] != 0; ++cell) {
            const std::size_t place = tiles_[tile] * tile_cells + cell;
            if (full_at_[place] > grown_)
                visit(static_cast<std::uint32_t>(tile * tile_cells + cell), place);
        }
    }
}

void Grass::grow(const GrassSettings& settings, double temperature_c, double dt_s) {
    grown_ += std::clamp((temperature_c - 5) / 10, 0.0, 1.0) * dt_s / settings.regrowth_s;
}

std::size_t Grass::place_of(Vec2 point) const {
    const auto [tile, cell] = address_of(point);
    return tiles_[tile] * tile_cells + cell;
}

float Grass::standing(const GrassSettings& settings, std::size_t place) const {
    return positive_part(settings.cover -
                         positive_part(static_cast<float>(full_at_[place] - grown_)));
}

float Grass::at(const GrassSettings& settings, Vec2 point) const {
    return field_.contains(point) ? standing(settings, place_of(point)) : 0;
}

void Grass::read(const GrassSettings& settings, Vec2Span<const float> points, Span some,
                 float* amounts) const {
    // A few cells are fetched at once, so that their waits overlap.
    constexpr std::uint32_t at_once = 64;
    std::array<std::size_t, at_once> places;  // NOLINT(*-member-init): filled as far as it is used
    for (; some.begin < some.end; some.begin += at_once) {
        const std::uint32_t count = std::min(some.size(), at_once);
        for (std::uint32_t i = 0; i < count; ++i) {
            places[i] = place_of(field_.nearest(points[some.begin + i]));
            __builtin_prefetch(&full_at_[places[i]]);
        }
        for (std::uint32_t i = 0; i < count; ++i)
            *amounts++ =
                field_.contains(points[some.begin + i]) ? standing(settings, places[i]) : 0;
    }
}

void Grass::prefetch(Vec2 point) const {
    if (field_.contains(point)) __builtin_prefetch(&full_at_[place_of(point)]);
}

bool Grass::try_to_eat(const GrassSettings& settings, Bite bite) {
    const auto [point, amount] = bite;
    if (!field_.contains(point)) return true;
    const auto [tile, cell] = address_of(point);
    if (tiles_[tile] == 0 || !own_.contains(point.y)) return false;
    const double now = in_grains(grown_);
    const double bare = now + in_grains(settings.cover);
    const std::atomic_ref full_at(full_at_[tiles_[tile] * tile_cells + cell]);
    double before = full_at.load(std::memory_order_relaxed);
    while (before < bare && !full_at.compare_exchange_weak(
                                before, std::min(std::max(before, now) + in_grains(amount), bare),
                                std::memory_order_relaxed)) {
    }
    return true;
}

void Grass::eat(const GrassSettings& settings, std::vector<Bite> bites, const Bands& bands) {
    if (bands.divided()) {
        std::vector<std::vector<Bite>> to_each(bands.count());
        for (const Bite bite : bites) to_each[bands.at(bite.place.y)].push_back(bite);
        bites = bands.trade_items(to_each);
    }
    for (const Bite bite : bites) {
        while (!try_to_eat(settings, bite)) cell_at(address_of(bite.place));
    }
}

void Grass::follow_edges(const Bands& bands) {
    const Belt before = std::exchange(own_, bands.own_ground());
    std::vector<std::vector<Cell>> to_each(bands.count());
    for_each_grazed([&](std::uint32_t number, std::size_t place) {
        const float y = middle_of(number).y;
        if (before.contains(y) && own_.contains(y)) return;
        if (before.contains(y)) to_each[bands.at(y)].push_back({number, full_at_[place]});
        full_at_[place] = 0;
    });
    set_cells(bands.trade_items(to_each));
}

void Grass::borrow(std::span<const Vec2> places, const Bands& bands) {
    struct Request {
        std::size_t band;
        Vec2 place;
    };
    std::vector<std::vector<Request>> requests(bands.count());
    for (const Vec2 place : places) {
        if (field_.contains(place)) requests[bands.at(place.y)].push_back({bands.own(), place});
    }
    std::vector<std::vector<Cell>> answers(bands.count());
    for (const auto [band, place] : bands.trade_items(requests)) {
        const auto [tile, cell] = address_of(place);
        answers[band].push_back({tile * tile_cells + cell, full_at_[place_of(place)]});
    }
    set_cells(bands.trade_items(answers));
}

void Grass::save_growth(Chunk& chunk) const { chunk.put("grass.grown", std::vector{grown_}); }

void Grass::save_cells(const ChunkSink& sink, const Box& region) const {
    constexpr std::size_t in_a_chunk = 262'144;
    std::vector<std::uint32_t> cells;
    std::vector<double> full_at;
    const auto send = [&] {
        Chunk chunk;
        chunk.put("grass.cell", std::exchange(cells, {}));
        chunk.put("grass.full_at", std::exchange(full_at, {}));
        sink(std::move(chunk));
    };
    for_each_grazed([&](std::uint32_t cell, std::size_t place) {
        const Vec2 middle = middle_of(cell);
        if (!own_.contains(middle.y) || !region.contains(middle)) return;
        cells.push_back(cell);
        full_at.push_back(full_at_[place]);
        if (cells.size() == in_a_chunk) send();
    });
    if (!cells.empty()) send();
}

void Grass::restore_growth(const Chunk& chunk) {
    std::vector<double> grown(1);
    chunk.fill("grass.grown", grown);
    if (!is_possible_growth(grown[0]))
        throw Malformed("the grass has grown by an impossible amount");
    std::ranges::fill(tiles_, 0);
    full_at_.resize(tile_cells);
    grown_ = grown[0];
}

void Grass::restore_cells(const Chunk& chunk) {
    if (!chunk.arrays.contains("grass.cell")) return;
    const std::vector<std::uint32_t> cells = chunk.get<std::uint32_t>("grass.cell");
    std::vector<double> full_at(cells.size());
    chunk.fill("grass.full_at", full_at);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (cells[i] / tile_cells >= tiles_.size() || !is_possible_growth(full_at[i]))
            throw Malformed("it has an impossible cell of grass");
        if (own_.contains(middle_of(cells[i]).y))
            cell_at({cells[i] / tile_cells, cells[i] % tile_cells}) = in_grains(full_at[i]);
    }
}

Digest Grass::digest() const {
    Digest digest;
    for_each_grazed([&](std::uint32_t cell, std::size_t place) {
        if (own_.contains(middle_of(cell).y))
            digest.add(key_of("grass") + cell, std::bit_cast<std::uint64_t>(full_at_[place]));
    });
    return digest;
}

}  // namespace skittish
