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
    Puff sum{.odour = first.odour, .species = first.species, .relays = first.relays};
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

/// Adds to `to` one puff for each odour, species and cell, in the order that they first appear.
void merge_by_cell(std::span<const Puff> puffs, double width_m, double lifetime_s,
                   std::vector<Puff>& to) {
    using Cell = std::array<std::int64_t, 4>;
    const auto cell_of = [per_m = 1 / width_m](const Puff& puff) {
        const auto along = [per_m](double metres) {
            return static_cast<std::int64_t>(metres * per_m + 0x1p40);
        };
        return Cell{along(puff.x), along(puff.y), along(puff.z),
                    static_cast<std::int64_t>(puff.odour) * 256 + puff.species};
    };
    // Open addressing. Each cell's puffs are chained in their order.
    constexpr std::uint32_t none = ~0U;
    const std::size_t mask = std::bit_ceil(4 * puffs.size()) - 1;
    std::vector<std::uint32_t> last_in(mask + 1, none);
    std::vector<std::uint32_t> next(puffs.size(), none);
    std::vector<std::uint32_t> firsts;
    for (std::uint32_t i = 0; i < puffs.size(); ++i) {
        const Cell cell = cell_of(puffs[i]);
        std::uint64_t hash = 0;
        for (const std::int64_t part : cell)
            hash = (hash + static_cast<std::uint64_t>(part)) * 0x9E3779B97F4A7C15;
        std::size_t place = (hash >> 32U) & mask;
        while (last_in[place] != none && cell_of(puffs[last_in[place]]) != cell)
            place = (place + 1) & mask;
        if (last_in[place] == none) {
            firsts.push_back(i);
        } else {
            next[last_in[place]] = i;
        }
        last_in[place] = i;
    }
    std::vector<Puff> together;
    for (const std::uint32_t first : firsts) {
        together.clear();
        for (std::uint32_t i = first; i != none; i = next[i]) together.push_back(puffs[i]);
        to.push_back(merged(together, lifetime_s));
    }
}

/// Moves the puffs of `from` that are `width_m` wide into `to`, as one for each cell and birth
/// slot.
void promote(std::vector<Puff>& from, std::vector<Puff>& to, double width_m, double time_s,
             const Diffusion& diffusion) {
    // Within a slot, widths differ by 15% at most.
    const double slot_s =
        std::min(0.15 * width_m / diffusion.spread_m_per_s, 2 * diffusion.lifetime_s);
    const double ripe_at_s =
        std::max(width_m - diffusion.first_width_m, 0.0) / diffusion.spread_m_per_s;
    const double ripe_slots = std::floor((time_s - ripe_at_s) / slot_s);
    const auto slot_of = [&](const Puff& puff) { return std::floor(puff.born_s / slot_s); };
    const auto unripe =
        std::ranges::find_if(from, [&](const Puff& puff) { return slot_of(puff) >= ripe_slots; });
    for (auto first = from.begin(); first != unripe;) {
        const auto last = std::find_if(
            first, unripe,
            [&, slot = slot_of(*first)](const Puff& puff) { return slot_of(puff) != slot; });
        merge_by_cell({first, last}, width_m, diffusion.lifetime_s, to);
        first = last;
    }
    from.erase(from.begin(), unripe);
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

void Air::release(Puff puff) {
    puff.x -= drift_x_;
    puff.y -= drift_y_;
    stages_.front().push_back(puff);
}

void Air::blow(Vec2 wind, double dt_s) {
    drift_x_ += static_cast<double>(wind.x) * dt_s;
    drift_y_ += static_cast<double>(wind.y) * dt_s;
}

void Air::age(double time_s, const Diffusion& diffusion) {
    const double oldest_s = time_s - lifetimes_kept * diffusion.lifetime_s;
    for (std::vector<Puff>& stage : stages_) {
        stage.erase(stage.begin(), std::ranges::find_if(stage, [&](const Puff& puff) {
                        return puff.born_s >= oldest_s;
                    }));
    }
    for (std::size_t stage = 1; stage < stages_.size(); ++stage) {
        const auto width_m = static_cast<double>(1U << stage);
        promote(stages_.at(stage - 1), stages_.at(stage), width_m, time_s, diffusion);
    }
}

void Air::clouds(double time_s, const Diffusion& diffusion, const Weather& weather,
                 const Threads& threads, std::vector<Cloud>& clouds) const {
    std::size_t count = 0;
    for (const std::vector<Puff>& stage : stages_) count += stage.size();
    clouds.resize(count);
    const double ground_c = weather.temperature_at(time_s);
    Cloud* next = clouds.data();
    // Adds every `stride`th puff, from the last.
    const auto add = [&](std::span<const Puff> puffs, std::size_t stride) {
        const std::size_t taken = (puffs.size() + stride - 1) / stride;
        threads.for_ranges(taken, taken, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                Puff puff = puffs[puffs.size() - 1 - i * stride];
                puff.x += drift_x_;
                puff.y += drift_y_;
                next[i] = cloud_of(puff, time_s, diffusion, ground_c, weather.lapse_c_per_m);
            }
        });
        next += taken;
    };
    // Those of one moment are in the order of their animals. Dealt out, the first few already cover
    // a crush, and saturate its noses.
    constexpr std::size_t deals = 8;
    for (std::span fresh(stages_.front()); !fresh.empty();) {
        const std::span moment(
            std::ranges::lower_bound(fresh, fresh.back().born_s, {}, &Puff::born_s), fresh.end());
        for (std::size_t deal = 0; deal < std::min(deals, moment.size()); ++deal)
            add(moment.first(moment.size() - deal), deals);
        fresh = fresh.first(fresh.size() - moment.size());
    }
    for (const std::vector<Puff>& stage : std::span(stages_).subspan(1)) add(stage, 1);
}

void Air::save_drift(Chunk& chunk) const {
    chunk.put("air.drift", std::vector{drift_x_, drift_y_});
}

void Air::save_puffs(const ChunkSink& sink) const {
    constexpr std::size_t in_a_chunk = 65'536;
    for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
        for (std::span left(stages_.at(stage)); !left.empty();) {
            const std::span puffs = left.first(std::min(left.size(), in_a_chunk));
            left = left.subspan(puffs.size());
            Chunk chunk;
            chunk.put("air.stage", std::vector{static_cast<std::uint8_t>(stage)});
            puff_fields([&]<class T>(const char* name, T Puff::* field, Bounds /*bounds*/) {
                std::vector<T> values(puffs.size());
                std::ranges::transform(puffs, values.begin(), field);
                chunk.put(name, values);
            });
            sink(std::move(chunk));
        }
    }
}

void Air::restore_drift(const Chunk& chunk) {
    std::vector<double> drift(2);
    chunk.fill("air.drift", drift);
    const bool possible = std::abs(drift[0]) + std::abs(drift[1]) < 1e15;
    if (!possible) throw Malformed("the air has drifted impossibly far");
    drift_x_ = drift[0];
    drift_y_ = drift[1];
    drop_puffs();
}

void Air::restore_puffs(const Chunk& chunk) {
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
    std::ranges::copy(puffs, std::back_inserter(stages_.at(stage[0])));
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
