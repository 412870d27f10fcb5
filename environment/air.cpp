#include "environment/air.hpp"

#include <bit>
#include <cmath>
#include <span>

#include "common/columns/column.hpp"
#include "common/limits.hpp"
#include "common/maths/portable.hpp"

namespace skittish {
namespace {

constexpr double boltzmann_j_per_k = 1.380649e-23;
constexpr double dalton_kg = 1.66053907e-27;
constexpr double gravity_m_per_s2 = 9.80665;
constexpr double sea_level_pa = 101'325;
constexpr double air_daltons = 28.96;
constexpr double zero_c_in_k = 273.15;

/// A thousand puffs together can be smelt for about six lifetimes.
constexpr double lifetimes_kept = 12;

/// The sum of `puffs`, with their mean place and birth, and the scatter of their places.
Puff merged(std::span<const Puff> puffs, double lifetime_s) {
    if (puffs.size() == 1) return puffs.front();
    const Puff& first = puffs.front();
    Puff sum{
        .odour = first.odour, .species = first.species, .relays = first.relays, .key = first.key};
    // Weighted by what is left of each at the first one's birth, and measured from that puff.
    for (const Puff& puff : puffs) {
        const double weight =
            puff.molecules * portable::rough_exp((puff.born_s - first.born_s) / lifetime_s);
        const double dx = puff.x - first.x;
        const double dy = puff.y - first.y;
        sum.molecules += weight;
        sum.x += weight * dx;
        sum.y += weight * dy;
        sum.z += weight * puff.z;
        sum.born_s += weight * (puff.born_s - first.born_s);
        sum.scatter_m2 += weight * (puff.scatter_m2 + (dx * dx + dy * dy) / 2);
        sum.relays = std::min(sum.relays, puff.relays);
    }
    for (double* mean : {&sum.x, &sum.y, &sum.z, &sum.born_s, &sum.scatter_m2})
        *mean /= sum.molecules;
    sum.scatter_m2 = std::max(sum.scatter_m2 - (sum.x * sum.x + sum.y * sum.y) / 2, 0.0);
    sum.molecules *= portable::rough_exp(-sum.born_s / lifetime_s);
    sum.x += first.x;
    sum.y += first.y;
    sum.born_s += first.born_s;
    return sum;
}

/// Where and when puffs must be to merge into one of a given width.
class MergeCells {
  public:
    using Cell = std::array<std::int64_t, 5>;

    MergeCells(double width_m, double time_s, const Diffusion& diffusion)
        : width_m_(width_m),
          // Within a period, widths differ by 15% at most.
          periods_per_s_(
              1 / std::min(0.15 * width_m / diffusion.spread_m_per_s, 2 * diffusion.lifetime_s)),
          ripe_periods_(std::floor((time_s - std::max(width_m - diffusion.first_width_m, 0.0) /
                                                 diffusion.spread_m_per_s) *
                                   periods_per_s_)) {}

    /// Whether all the puffs of its period of birth have grown this wide.
    [[nodiscard]] bool is_ripe(const Puff& puff) const {
        return puff.born_s * periods_per_s_ < ripe_periods_;
    }
    [[nodiscard]] Cell of(const Puff& puff) const {
        return {along(puff.x), along(puff.y), along(puff.z),
                static_cast<std::int64_t>(puff.born_s * periods_per_s_),
                static_cast<std::int64_t>(puff.odour) * 256 + puff.species};
    }
    [[nodiscard]] double south_side(const Puff& puff) const {
        return (static_cast<double>(along(puff.y)) - origin) * width_m_;
    }

  private:
    static constexpr double origin = 0x1p40;

    [[nodiscard]] std::int64_t along(double metres) const {
        return static_cast<std::int64_t>(metres * (1 / width_m_) + origin);
    }

    double width_m_;
    double periods_per_s_;
    double ripe_periods_;
};

/// One puff for each cell. Both `puffs` and the result are in the order of the keys.
std::vector<Puff> merged_by_cell(std::span<const Puff> puffs, const MergeCells& cells,
                                 double lifetime_s) {
    // Open addressing. Each cell's puffs are chained in their order.
    constexpr std::uint32_t none = ~0U;
    const std::size_t mask = std::bit_ceil(4 * puffs.size()) - 1;
    std::vector<std::uint32_t> last_in(mask + 1, none);
    std::vector<std::uint32_t> next(puffs.size(), none);
    std::vector<std::uint32_t> firsts;
    for (std::uint32_t i = 0; i < puffs.size(); ++i) {
        const MergeCells::Cell cell = cells.of(puffs[i]);
        std::uint64_t hash = 0;
        for (const std::int64_t part : cell)
            hash = (hash + static_cast<std::uint64_t>(part)) * 0x9E3779B97F4A7C15;
        std::size_t place = (hash >> 32U) & mask;
        while (last_in[place] != none && cells.of(puffs[last_in[place]]) != cell)
            place = (place + 1) & mask;
        if (last_in[place] == none) {
            firsts.push_back(i);
        } else {
            next[last_in[place]] = i;
        }
        last_in[place] = i;
    }
    std::vector<Puff> together;
    std::vector<Puff> sums;
    for (const std::uint32_t first : firsts) {
        together.clear();
        for (std::uint32_t i = first; i != none; i = next[i]) together.push_back(puffs[i]);
        sums.push_back(merged(together, lifetime_s));
    }
    return sums;
}

/// Both are in the order of the keys, and `to` stays so.
void add_in_order(std::span<const Puff> puffs, std::vector<Puff>& to) {
    if (puffs.empty()) return;
    const auto later = std::ranges::upper_bound(to, puffs.front().key, {}, &Puff::key) - to.begin();
    const auto added = to.insert(to.end(), puffs.begin(), puffs.end());
    std::ranges::inplace_merge(to.begin() + later, added, to.end(), {}, &Puff::key);
}

/// Sends each puff to the band at `y_of(puff)`, and takes those that are sent here.
void hand_over(std::vector<Puff>& puffs, const Bands& bands, const auto& y_of) {
    if (!bands.divided()) return;
    const Belt own = bands.own_ground();
    std::vector<std::vector<Puff>> to_each(bands.count());
    std::erase_if(puffs, [&](const Puff& puff) {
        const auto y = static_cast<float>(y_of(puff));
        if (!own.contains(y)) to_each[bands.at(y)].push_back(puff);
        return !own.contains(y);
    });
    std::vector<Puff> received = bands.trade_items(to_each);
    std::ranges::sort(received, {}, &Puff::key);
    add_in_order(received, puffs);
}

/// Calls `visit(name, member, bounds)` for each field of a puff.
void puff_fields(const auto& visit) {
    constexpr Bounds anywhere{-1e15, 1e15};
    visit("air.x", &Puff::x, anywhere);
    visit("air.y", &Puff::y, anywhere);
    visit("air.z", &Puff::z, anywhere);
    visit("air.born", &Puff::born_s, Bounds{0, limits::duration_s});
    visit("air.molecules", &Puff::molecules, Bounds{0, 1e60});
    visit("air.scatter", &Puff::scatter_m2, Bounds{0, anywhere.high});
    visit("air.odour", &Puff::odour, Bounds{0, pheromone_count - 1});
    visit("air.species", &Puff::species, Bounds{0, 255});
    visit("air.relays", &Puff::relays, Bounds{0, 255});
    visit("air.key", &Puff::key, Bounds{0, 0x1p64});
}

}  // namespace

double Cloud::mole_fraction(Vec2 point, float height_m) const {
    const float dz = height_m - z;
    return static_cast<double>(peak) *
           portable::exp(-falloff_per_m2 * (length_squared(point - centre) + dz * dz) -
                         settling_per_m * dz);
}

// A turbulent Gaussian puff, doubled by the ground's reflection, times Boltzmann's factor:
// χ = 2N / (n_air (2π)^1.5 s³) · exp(-|r|²/2s²) · exp(-mg dz/kT) · exp(-age/τ). After eq. 5.35.
Cloud cloud_of(const Puff& puff, double time_s, const Diffusion& diffusion, double ground_c,
               double lapse_c_per_m) {
    const double age_s = time_s - puff.born_s;
    const double width_m = diffusion.first_width_m + diffusion.spread_m_per_s * age_s;
    // Merged puffs were scattered over the ground, not upward.
    const double variance_m2 = width_m * width_m + puff.scatter_m2;
    const double kelvin = std::max(ground_c - lapse_c_per_m * puff.z + zero_c_in_k, 100.0);
    const double per_dalton_m = (dalton_kg * gravity_m_per_s2 / boltzmann_j_per_k) / kelvin;
    const double thinning = air_daltons * per_dalton_m * puff.z;
    // n_air = P/kT, and 15.75 is (2π)^1.5.
    const double molecules_of_air =
        (15.749609945722419 * sea_level_pa / boltzmann_j_per_k) * variance_m2 * width_m;
    const double peak = 2 * puff.molecules * kelvin / molecules_of_air *
                        portable::rough_exp(thinning - age_s / diffusion.lifetime_s);
    return {{static_cast<float>(puff.x), static_cast<float>(puff.y)},
            static_cast<float>(puff.z),
            static_cast<float>(peak),
            static_cast<float>(0.5 / variance_m2),
            static_cast<float>(diffusion.molecule_daltons * per_dalton_m),
            puff.odour,
            puff.species,
            puff.relays};
}

void Air::release(std::span<const Puff> puffs) {
    // A puff is large, so it is moved only once.
    std::vector<std::pair<std::uint64_t, std::size_t>> order(puffs.size());
    for (std::size_t i = 0; i < puffs.size(); ++i) order[i] = {puffs[i].key, i};
    std::ranges::sort(order);
    for (const auto& [key, i] : order) {
        Puff& puff = stages_.front().emplace_back(puffs[i]);
        puff.x -= drift_x_;
        puff.y -= drift_y_;
    }
}

void Air::blow(Vec2 wind, double dt_s) {
    drift_x_ += static_cast<double>(wind.x) * dt_s;
    drift_y_ += static_cast<double>(wind.y) * dt_s;
}

void Air::age(double time_s, const Diffusion& diffusion, const Bands& bands) {
    const double oldest_s = time_s - lifetimes_kept * diffusion.lifetime_s;
    for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
        if (stages_.at(stage).empty() && !bands.divided()) continue;
        const bool merges = stage + 1 < stages_.size();
        const MergeCells cells(2U << stage, time_s, diffusion);
        std::vector<Puff> ripe;
        std::erase_if(stages_.at(stage), [&](const Puff& puff) {
            if (puff.born_s < oldest_s) return true;
            if (!merges || !cells.is_ripe(puff)) return false;
            ripe.push_back(puff);
            return true;
        });
        if (!merges) continue;
        hand_over(ripe, bands, [&](const Puff& puff) { return cells.south_side(puff) + drift_y_; });
        if (!ripe.empty())
            add_in_order(merged_by_cell(ripe, cells, diffusion.lifetime_s), stages_.at(stage + 1));
    }
}

void Air::clouds(double time_s, const Diffusion& diffusion, const Weather& weather,
                 const Threads& threads, std::vector<Cloud>& clouds) const {
    std::size_t count = 0;
    for (const std::vector<Puff>& stage : stages_) count += stage.size();
    clouds.resize(count);
    if (count == 0) return;
    const double ground_c = weather.temperature_at(time_s);
    Cloud* next = clouds.data();
    for (const std::vector<Puff>& stage : stages_) {
        threads.for_ranges(stage.size(), stage.size(), [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                Puff puff = stage[stage.size() - 1 - i];
                puff.x += drift_x_;
                puff.y += drift_y_;
                next[i] = cloud_of(puff, time_s, diffusion, ground_c, weather.lapse_c_per_m);
            }
        });
        next += stage.size();
    }
}

void Air::share(const Bands& bands, std::span<const Presence> others,
                const std::function<bool(const Cloud&, const Belt&)>& reaches,
                std::vector<Cloud>& clouds) const {
    struct Keyed {
        [[nodiscard]] std::pair<std::size_t, std::uint64_t> order() const { return {stage, ~key}; }

        std::size_t stage;
        std::uint64_t key;
        Cloud cloud;
    };
    const auto for_each_own = [&](const auto& visit) {
        auto cloud = clouds.begin();
        for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
            for (auto puff = stages_.at(stage).rbegin(); puff != stages_.at(stage).rend(); ++puff)
                visit(Keyed{stage, puff->key, *cloud++});
        }
    };
    std::vector<std::vector<Keyed>> to_each(bands.count());
    for_each_own([&](const Keyed& own) {
        for (const auto& [band, belt] : others) {
            std::vector<Keyed>& sent = to_each[band];
            if (reaches(own.cloud, belt) && (sent.empty() || sent.back().order() != own.order()))
                sent.push_back(own);
        }
    });
    std::vector<Keyed> received = bands.trade_items(to_each);
    if (received.empty()) return;
    std::ranges::sort(received, {}, &Keyed::order);
    std::vector<Cloud> all;
    all.reserve(clouds.size() + received.size());
    auto next = received.begin();
    for_each_own([&](const Keyed& own) {
        while (next != received.end() && next->order() < own.order()) all.push_back(next++->cloud);
        all.push_back(own.cloud);
    });
    while (next != received.end()) all.push_back(next++->cloud);
    clouds = std::move(all);
}

void Air::save_drift(Chunk& chunk) const {
    chunk.put("air.drift", std::vector{drift_x_, drift_y_});
}

void Air::save_puffs(const ChunkSink& sink, const std::function<bool(const Puff&)>& wanted) const {
    constexpr std::size_t in_a_chunk = 65'536;
    std::vector<Puff> puffs;
    const auto send = [&](std::size_t stage) {
        Chunk chunk;
        chunk.put("air.stage", std::vector{static_cast<std::uint8_t>(stage)});
        puff_fields([&]<class T>(const char* name, T Puff::* field, Bounds /*bounds*/) {
            std::vector<T> values(puffs.size());
            std::ranges::transform(puffs, values.begin(), field);
            chunk.put(name, values);
        });
        sink(std::move(chunk));
        puffs.clear();
    };
    for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
        for (const Puff& puff : stages_.at(stage)) {
            Puff over_ground = puff;
            over_ground.x += drift_x_;
            over_ground.y += drift_y_;
            if (wanted(over_ground)) puffs.push_back(puff);
            if (puffs.size() == in_a_chunk) send(stage);
        }
        if (!puffs.empty()) send(stage);
    }
}

void Air::restore_drift(const Chunk& chunk) {
    std::vector<double> drift(2);
    chunk.fill("air.drift", drift);
    const bool possible = std::abs(drift[0]) + std::abs(drift[1]) < 1e15;
    if (!possible) throw Malformed("the air has drifted impossibly far");
    drift_x_ = drift[0];
    drift_y_ = drift[1];
    stages_ = {};
}

void Air::restore_puffs(const Chunk& chunk, const Belt& ground) {
    if (!chunk.arrays.contains("air.stage")) return;
    std::vector<std::uint8_t> stage(1);
    chunk.fill("air.stage", stage);
    if (stage[0] >= stages_.size()) throw Malformed("its puffs are at no known stage");
    std::vector<Puff> puffs(chunk.get<double>("air.x").size());
    puff_fields([&]<class T>(const char* name, T Puff::* field, Bounds bounds) {
        std::vector<T> values(puffs.size());
        chunk.fill(name, values);
        for (std::size_t i = 0; i < puffs.size(); ++i) {
            const auto value = static_cast<double>(values[i]);
            const bool possible = value >= bounds.low && value <= bounds.high;
            if (!possible) throw Malformed(std::string(name) + " has an impossible value");
            puffs[i].*field = values[i];
        }
    });
    std::erase_if(puffs, [&](const Puff& puff) {
        return !ground.contains(static_cast<float>(puff.y + drift_y_));
    });
    std::ranges::stable_sort(puffs, {}, &Puff::key);
    add_in_order(puffs, stages_.at(stage[0]));
}

Digest Air::digest() const {
    Digest digest;
    for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
        for (const Puff& puff : stages_.at(stage)) {
            std::uint64_t content = stage;
            puff_fields([&](const char* /*name*/, auto field, Bounds /*bounds*/) {
                content = scrambled(content) +
                          key_of(text_of(std::as_bytes(std::span(&(puff.*field), 1))));
            });
            digest.add(key_of("puff"), content);
        }
    }
    return digest;
}

}  // namespace skittish
