// Plain boids, as a yardstick: three rules, no brain, scalar doubles, a list for each cell, and one
// thread. The parameters are those of the large flocking model in Datseris, Vahdati and DuBois,
// "Agents.jl: a performant and feature-full agent-based modeling software of minimal code
// complexity". Prints bird-steps a second.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <numeric>
#include <random>
#include <vector>

namespace {

constexpr std::size_t bird_count = 10'000;
constexpr int steps = 100;
constexpr double side = 750;  ///< of a torus, so that each bird has 56.25 square units
constexpr double vision = 15;
constexpr int cells_across = static_cast<int>(side / vision);

struct Pair {
    double x = 0;
    double y = 0;

    Pair operator+(Pair other) const { return {x + other.x, y + other.y}; }
    Pair operator-(Pair other) const { return {x - other.x, y - other.y}; }
    Pair operator*(double k) const { return {x * k, y * k}; }
    [[nodiscard]] double squared() const { return x * x + y * y; }
};

struct Boid {
    Pair place;
    Pair velocity;
};

struct Sky {
    std::vector<Boid> boids;
    std::vector<std::vector<std::uint32_t>> cells{std::size_t{cells_across} * cells_across};

    static int along(double coordinate) {
        return std::min(static_cast<int>(coordinate / vision), cells_across - 1);
    }
    std::vector<std::uint32_t>& cell(int column, int row) {
        const int number = row * cells_across + column;
        return cells[static_cast<std::size_t>(number)];
    }
    std::vector<std::uint32_t>& cell_at(Pair place) { return cell(along(place.x), along(place.y)); }
};

/// How many times round the torus a column or row lies: -1, 0 or 1.
int laps(int line) { return static_cast<int>(line >= cells_across) - static_cast<int>(line < 0); }

Pair new_velocity(Sky& sky, std::uint32_t id) {
    const Boid& me = sky.boids[id];
    Pair cohesion;
    Pair separation;
    Pair alignment;
    int neighbours = 0;
    for (int row = Sky::along(me.place.y) - 1; row <= Sky::along(me.place.y) + 1; ++row) {
        for (int column = Sky::along(me.place.x) - 1; column <= Sky::along(me.place.x) + 1;
             ++column) {
            const Pair eye = me.place - Pair{laps(column) * side, laps(row) * side};
            for (const std::uint32_t other :
                 sky.cell(column - laps(column) * cells_across, row - laps(row) * cells_across)) {
                const Pair offset = sky.boids[other].place - eye;
                if (offset.squared() > vision * vision || other == id) continue;
                ++neighbours;
                cohesion = cohesion + offset;
                alignment = alignment + sky.boids[other].velocity;
                if (offset.squared() < 1) separation = separation - offset;
            }
        }
    }
    const Pair turn = cohesion * 0.03 + separation * 0.015 + alignment * 0.05;
    const Pair velocity = me.velocity + turn * (1.0 / std::max(neighbours, 1));
    return velocity * (1 / std::sqrt(velocity.squared()));
}

void advance(Sky& sky, std::uint32_t id) {
    Boid& me = sky.boids[id];
    std::vector<std::uint32_t>& before = sky.cell_at(me.place);
    me.velocity = new_velocity(sky, id);
    me.place = me.place + me.velocity;
    me.place = me.place - Pair{std::floor(me.place.x / side), std::floor(me.place.y / side)} * side;
    std::vector<std::uint32_t>& after = sky.cell_at(me.place);
    if (&after == &before) return;
    std::erase(before, id);
    after.push_back(id);
}

}  // namespace

int main() {
    std::mt19937 chance(7);  // NOLINT(cert-*): the same flock every time
    const auto between = [&](double low, double high) {
        return std::uniform_real_distribution(low, high)(chance);
    };
    Sky sky;
    std::vector<std::uint32_t> turns(bird_count);
    std::iota(turns.begin(), turns.end(), 0);
    for (const std::uint32_t id : turns) {
        sky.boids.push_back(
            {{between(0, side), between(0, side)}, {between(-1, 1), between(-1, 1)}});
        sky.cell_at(sky.boids.back().place).push_back(id);
    }

    const auto began = std::chrono::steady_clock::now();
    for (int step = 0; step < steps; ++step) {
        std::ranges::shuffle(turns, chance);
        for (const std::uint32_t id : turns) advance(sky, id);
    }
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - began;
    std::cout << bird_count * steps / elapsed.count() << '\n';
}
