#include "brain/think.hpp"

#include "common/limits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "brain/think.cpp"
#include <hwy/foreach_target.h>

#include "common/maths/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace skittish::HWY_NAMESPACE {
namespace {

using brain::Batch;
using brain::Function;
using brain::Part;
using brain::Program;

/// What is the same for an emotion in every animal.
struct EmotionConstants {
    /// The gain, the threshold, and the exponents of a tick's rise and fall, which give the rest.
    std::array<float, 4> source{};
    float at_rest = 0;
    float kept_rising = 0;
    float kept_falling = 0;
};

/// A few vectors of a batch's animals, and the output of every unit for each of them. A unit is
/// evaluated for them all before the next, so that the processor has independent work while a
/// division is under way.
/// Only a program with `own_numbers` pays for asking whether a number varies.
template <std::size_t count, bool own_numbers>
struct Tile {
    static constexpr std::size_t vectors = count;
    static constexpr std::size_t size = vectors * lane_count;

    /// A value for each animal, in registers.
    struct Values {
        // NOLINTNEXTLINE(*-avoid-c-arrays): std::array's code is for the plainest target
        Real of[vectors]{};

        HWY_INLINE explicit Values(Real all) {
            for (Real& one : of) one = all;
        }
        [[nodiscard]] HWY_INLINE bool any_positive() const {
            Real most = of[0];
            for (std::size_t v = 1; v < vectors; ++v) most = max(most, of[v]);
            return any(most > 0.0F);
        }
    };

    const Program* program;
    const Batch* batch;
    std::size_t first;
    float* signals;

    [[nodiscard]] HWY_INLINE Real signal(std::size_t unit, std::size_t v) const {
        return load_all(signals + unit * size + v * lane_count);
    }
    HWY_INLINE void set_signal(std::size_t unit, std::size_t v, Real value) const {
        store_all(value, signals + unit * size + v * lane_count);
    }
    [[nodiscard]] HWY_INLINE Lanes lanes(std::size_t v) const {
        return {first + v * lane_count, v + 1 < vectors ? first + size : batch->count};
    }
    [[nodiscard]] HWY_INLINE static bool varies(const Trait& trait) {
        return own_numbers && trait.varies();
    }
    [[nodiscard]] HWY_INLINE Real own(const Trait& trait, std::size_t v) const {
        return varies(trait) ? lanes(v).load(batch->state[trait.row]) : Real(trait.usual);
    }
    [[nodiscard]] HWY_INLINE Values awake() const {
        Values awake(1.0F);
        for (std::size_t v = 0; v < vectors && batch->awake != nullptr; ++v)
            awake.of[v] = lanes(v).load_bytes(batch->awake);
        return awake;
    }

    [[nodiscard]] HWY_INLINE Values sum_of_inputs(const Program::Unit& unit) const {
        Values sums(0.0F);
        for (std::size_t v = 0; v < vectors; ++v) sums.of[v] = own(unit.parameters.bias, v);
        for (const Program::Input& input : program->inputs_of(unit)) {
            if (input.times == Program::none) {
                for (std::size_t v = 0; v < vectors; ++v)
                    sums.of[v] += own(input.weight, v) * signal(input.from, v);
                continue;
            }
            for (std::size_t v = 0; v < vectors; ++v)
                sums.of[v] += own(input.weight, v) * signal(input.from, v) * signal(input.times, v);
        }
        return sums;
    }
};

template <class Tile>
HWY_INLINE void cortex(const Tile& tile, std::size_t u, const Program::Unit& unit) {
    const float* const source =
        unit.parameters.feeling ? tile.batch->state[unit.row] : tile.batch->senses[unit.row];
    const Trait weight = unit.parameters.weight;
    for (std::size_t v = 0; v < Tile::vectors; ++v)
        tile.set_signal(u, v, tile.own(weight, v) * tile.lanes(v).load(source));
}

// x <- clamp(x + (growth + Σ w·s) dt, -4, 4), drive = σ(x). Delgado-Mata's eq. 5.28, integrated.
template <class Tile>
HWY_INLINE void hypothalamus(const Tile& tile, std::size_t u, const Program::Unit& unit,
                             const auto& awake, float dt_s) {
    float* const levels = tile.batch->state[unit.row];
    float* const carries = tile.batch->state[unit.row + 1U];
    auto values = tile.sum_of_inputs(unit);
    for (std::size_t v = 0; v < Tile::vectors; ++v) {
        const Lanes at = tile.lanes(v);
        const Real level = at.load(levels);
        const Real carry = at.load(carries);
        // Kahan's sum: a slow drive's step is smaller than the level's last bit.
        const Real change = values.of[v] * dt_s + carry;
        const Real raised = level + change;
        const Real held = clamp(raised, -brain::drive_limit, brain::drive_limit);
        const Real lost = only(equal(held, raised), change - (raised - level));
        at.store(select(awake.of[v] > 0.0F, held, level), levels);
        at.store(select(awake.of[v] > 0.0F, lost, carry), carries);
        values.of[v] = held;
    }
    // In short loops, the vectors' long chains of arithmetic overlap.
    for (Real& value : values.of) value = exp(-value);
    for (std::size_t v = 0; v < Tile::vectors; ++v)
        tile.set_signal(u, v, 1.0F / (1.0F + values.of[v]));
}

// sin^k(S π/2) or cos^k(S π/2). Bian and Liu's eq. 1 to 13.
template <class Tile>
HWY_INLINE Real wave(const Tile& tile, std::size_t v, const brain::Parameters& parameters,
                     Real sum) {
    const Real share = min(positive(sum), 1.0F);
    const Real height = quarter_sine(parameters.shape == brain::Shape::sine ? share : 1.0F - share);
    if (!Tile::varies(parameters.power) && parameters.power.usual == 1) return height;
    return only(height > 0.0F, exp(tile.own(parameters.power, v) * log(max(height, 1e-30F))));
}

// A small herd would spend more on these than on its animals, so they are kept from call to call.
HWY_INLINE void update(EmotionConstants& constants, const brain::Parameters& parameters,
                       float dt_s) {
    const std::array source{parameters.gain.usual, parameters.threshold.usual,
                            -dt_s / std::max(parameters.rise_s.usual, 1e-9F),
                            -dt_s / std::max(parameters.fall_s.usual, 1e-9F)};
    if (source == constants.source && constants.at_rest > 0) return;
    constants = {source, hn::GetLane(logistic(source[0] * (0.0F - Real(source[1]))).raw),
                 hn::GetLane(exp(source[2]).raw), hn::GetLane(exp(source[3]).raw)};
}

/// The share of its way to the target that an emotion has left after a tick.
template <class Tile>
HWY_INLINE Real kept(const Tile& tile, std::size_t v, const Trait& time_s, float dt_s,
                     float usual) {
    return Tile::varies(time_s) ? exp(-dt_s / max(tile.own(time_s, v), 1e-9F)) : Real(usual);
}

// An emotion relaxes toward u = max(0, (σ(g(S - x0)) - σ(-g x0)) / (1 - σ(-g x0))), which is
// exactly 0 at rest. It rises faster than it falls, so one scare outlasts the wolf. After eq. 5.30.
template <class Tile>
HWY_INLINE void amygdala(const Tile& tile, std::size_t u, const Program::Unit& unit,
                         const auto& awake, const brain::Step& step, EmotionConstants& constants) {
    const brain::Parameters& parameters = unit.parameters;
    if (tile.first == 0) update(constants, parameters, step.dt_s);
    const auto [source, at_rest, kept_rising, kept_falling] = constants;
    auto targets = tile.sum_of_inputs(unit);
    if (parameters.shape != brain::Shape::sigmoid) {
        for (std::size_t v = 0; v < Tile::vectors; ++v)
            targets.of[v] = wave(tile, v, parameters, targets.of[v]);
    } else if (targets.any_positive()) {
        const bool is_own = Tile::varies(parameters.gain) || Tile::varies(parameters.threshold);
        for (std::size_t v = 0; v < Tile::vectors; ++v) {
            const Real gain = tile.own(parameters.gain, v);
            const Real threshold = tile.own(parameters.threshold, v);
            const Real rest = is_own ? logistic(gain * (0.0F - threshold)) : Real(at_rest);
            const Real scale = is_own ? 1.0F / (1.0F - rest) : Real(1 / (1 - at_rest));
            Real& sum = targets.of[v];
            sum = only(sum > 0.0F, positive((logistic(gain * (sum - threshold)) - rest) * scale));
        }
    } else {
        for (Real& sum : targets.of) sum = 0.0F;
    }
    float* const levels = tile.batch->state[unit.row];
    const float most = step.emotions ? 1 : 0;
    for (std::size_t v = 0; v < Tile::vectors; ++v) {
        const Lanes at = tile.lanes(v);
        const Real level = at.load(levels);
        const Real target = targets.of[v];
        const Real relaxed =
            target +
            (level - target) * select(target > level,
                                      kept(tile, v, parameters.rise_s, step.dt_s, kept_rising),
                                      kept(tile, v, parameters.fall_s, step.dt_s, kept_falling));
        const Real felt = only(relaxed > 1e-9F, min(relaxed, most));
        at.store(select(awake.of[v] > 0.0F, felt, level), levels);
        tile.set_signal(u, v, felt);
    }
}

// Eq. 5.31 to 5.34. Every output lies in [0, 1].
template <class Tile>
HWY_INLINE void basal_ganglia(const Tile& tile, std::size_t u, const Program::Unit& unit) {
    const brain::Parameters& parameters = unit.parameters;
    auto values = tile.sum_of_inputs(unit);
    if (parameters.function == Function::sigmoid) {
        for (std::size_t v = 0; v < Tile::vectors; ++v)
            values.of[v] = logistic(tile.own(parameters.gain, v) *
                                    (values.of[v] - tile.own(parameters.threshold, v)));
    } else if (parameters.function == Function::linear) {
        for (Real& sum : values.of) sum = min(positive(sum), 1.0F);
    } else if (values.any_positive()) {
        for (Real& sum : values.of) sum = positive_tanh(sum);
    } else {
        // Neighbours feel alike, so a node is often silent in all of them.
        for (Real& sum : values.of) sum = 0.0F;
    }
    for (std::size_t v = 0; v < Tile::vectors; ++v) tile.set_signal(u, v, values.of[v]);
}

// The most active bottom node wins, and of equals the first. A silent node gains no persistence.
template <class Tile>
HWY_INLINE void choose(const Tile& tile, const auto& awake) {
    const Program& program = *tile.program;
    for (std::size_t v = 0; v < Tile::vectors; ++v) {
        const Lanes at = tile.lanes(v);
        const Real current = at.load_bytes(tile.batch->choice);
        Real winner = 0;
        Real strongest = -1;
        Real choice = 0;
        const Real persistence = tile.own(program.persistence, v);
        for (const std::size_t unit : program.choices) {
            const Real output = tile.signal(unit, v);
            const Real bid = output + only(equal(current, choice) & (output > 0.0F), persistence);
            winner = select(bid > strongest, choice, winner);
            strongest = max(bid, strongest);
            choice += 1.0F;
        }
        at.store_bytes(select(awake.of[v] > 0.0F, winner, current), tile.batch->choice);
    }
}

template <class Tile>
void probe(const Tile tile, std::size_t u) {
    for (std::size_t v = 0; v < Tile::vectors; ++v) {
        const Lanes at = tile.lanes(v);
        tile.set_signal(
            u, v,
            only(!equal(at.load(tile.batch->silenced), static_cast<float>(u)), tile.signal(u, v)));
        at.store(tile.signal(u, v), tile.batch->signals + u * tile.batch->count);
    }
}

/// Reading a unit costs as much for a small tile as for a large one, so a tile has 64 animals where
/// the vectors are wide enough. With AVX2, a flock of up to 32 takes one tile.
constexpr std::size_t largest_tile = lane_count == 8 ? 8 : 4;
constexpr std::size_t smaller_tile(std::size_t vectors) {
    return lane_count == 8 && vectors <= 4 ? vectors - 1 : vectors / 2;
}

/// Thinks for tiles of this size while their last vector has any animals, and then for smaller
/// ones.
template <std::size_t vectors, bool own_numbers>
void think_from(std::size_t first, const Program& program, const brain::Step step,
                const Batch batch, float* signals, EmotionConstants* all_constants) {
    for (; first + (vectors - 1) * lane_count < batch.count; first += vectors * lane_count) {
        const Tile<vectors, own_numbers> tile{&program, &batch, first, signals};
        const auto awake = tile.awake();
        EmotionConstants* constants = all_constants;
        for (const std::size_t u : program.order) {
            const Program::Unit& unit = program.units[u];
            switch (unit.part) {
                case Part::sensor: cortex(tile, u, unit); break;
                case Part::drive: hypothalamus(tile, u, unit, awake, step.dt_s); break;
                case Part::emotion: amygdala(tile, u, unit, awake, step, *constants++); break;
                default: basal_ganglia(tile, u, unit);
            }
            if (batch.signals != nullptr) probe(tile, u);
        }
        choose(tile, awake);
    }
    if constexpr (vectors > 1) {
        if (first < batch.count)
            think_from<smaller_tile(vectors), own_numbers>(first, program, step, batch, signals,
                                                           all_constants);
    }
}

void think_batch(const Program& program, const brain::Step& step, const Batch& batch) {
    thread_local std::array<EmotionConstants, limits::emotions> constants;
    thread_local Column signals;
    signals.resize(std::max(signals.size(), program.units.size() * largest_tile * lane_count));
    if (program.own_rows == 0) {
        think_from<largest_tile, false>(0, program, step, batch, signals.data(), constants.data());
    } else {
        think_from<2, true>(0, program, step, batch, signals.data(), constants.data());
    }
}

}  // namespace
}  // namespace skittish::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skittish {

HWY_EXPORT(think_batch);

void brain::think(const Program& program, const Step& step, const Batch& batch) {
    if (program.script) {
        follow_script(program, *program.script, step.dt_s, batch);
        return;
    }
    appraise(program, step, batch);
    SKITTISH_KERNEL(step.simd, think_batch)(program, step, batch);
}

}  // namespace skittish
#endif
