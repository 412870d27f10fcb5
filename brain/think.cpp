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

/// A unit is evaluated for this many animals before the next unit, so that the processor has
/// independent work while a division is under way.
constexpr std::size_t tile_size = 128;

/// Up to `tile_size` animals of a batch, and the output of every unit for each of them.
struct Tile {
    const Program* program;
    const Batch* batch;
    std::size_t first;
    std::size_t count;
    std::size_t stride;
    float* signals;

    // Signals are padded to whole vectors.
    [[nodiscard]] HWY_INLINE Real signal(std::size_t unit, std::size_t i) const {
        return hn::LoadU(Tag{}, signals + unit * stride + i);
    }
    HWY_INLINE void set_signal(std::size_t unit, std::size_t i, Real value) const {
        hn::StoreU(value.raw, Tag{}, signals + unit * stride + i);
    }
    [[nodiscard]] HWY_INLINE Lanes lanes(std::size_t i) const { return {first + i, first + count}; }
    [[nodiscard]] HWY_INLINE Mask awake(const Lanes& at) const {
        return batch->awake == nullptr ? at.used() : at.load_bytes(batch->awake) > 0.0F;
    }

    /// Leaves the sum of the unit's inputs as its signal.
    HWY_INLINE void add_inputs(std::size_t u) const {
        constexpr std::size_t at_once = 8;
        std::size_t i = 0;
        for (; i + at_once * lane_count <= stride && i < count; i += at_once * lane_count)
            add_inputs<at_once>(u, i);
        for (; i < count; i += lane_count) add_inputs<1>(u, i);
    }

  private:
    template <std::size_t vectors>
    HWY_INLINE void add_inputs(std::size_t u, std::size_t i) const {
        const Program::Unit& unit = program->units[u];
        Real sums[vectors];  // NOLINT(*-avoid-c-arrays): std::array's code is for the plainest
                             // target
        for (std::size_t v = 0; v < vectors; ++v) sums[v] = unit.parameters.bias;
        for (const Program::Input& input : program->inputs_of(unit)) {
            const Real weight = input.weight;
            if (input.times == Program::none) {
                for (std::size_t v = 0; v < vectors; ++v)
                    sums[v] += weight * signal(input.from, i + v * lane_count);
                continue;
            }
            for (std::size_t v = 0; v < vectors; ++v)
                sums[v] += weight * signal(input.from, i + v * lane_count) *
                           signal(input.times, i + v * lane_count);
        }
        for (std::size_t v = 0; v < vectors; ++v) set_signal(u, i + v * lane_count, sums[v]);
    }
};

void cortex(const Tile tile, std::size_t u) {
    const Program::Unit& unit = tile.program->units[u];
    const float* const source =
        unit.parameters.feeling ? tile.batch->state[unit.row] : tile.batch->senses[unit.row];
    const Real weight = unit.parameters.weight;
    for (std::size_t i = 0; i < tile.count; i += lane_count)
        tile.set_signal(u, i, weight * tile.lanes(i).load(source));
}

// x <- clamp(x + (growth + Σ w·s) dt, -4, 4), drive = σ(x). Delgado-Mata's eq. 5.28, integrated.
void hypothalamus(const Tile tile, std::size_t u, float dt_s) {
    const Program::Unit& unit = tile.program->units[u];
    float* const levels = tile.batch->state[unit.row];
    float* const carries = tile.batch->state[unit.row + 1U];
    for (std::size_t i = 0; i < tile.count; i += lane_count) {
        const Lanes at = tile.lanes(i);
        const Real level = at.load(levels);
        const Real carry = at.load(carries);
        // Kahan's sum: a slow drive's step is smaller than the level's last bit.
        const Real change = tile.signal(u, i) * dt_s + carry;
        const Real raised = level + change;
        const Real held = clamp(raised, -brain::drive_limit, brain::drive_limit);
        const Real lost = only(equal(held, raised), change - (raised - level));
        const Mask awake = tile.awake(at);
        at.store(select(awake, held, level), levels);
        at.store(select(awake, lost, carry), carries);
        tile.set_signal(u, i, logistic(held));
    }
}

// sin^k(S π/2) or cos^k(S π/2). Bian and Liu's eq. 1 to 13.
HWY_INLINE Real wave(const brain::Parameters& parameters, Real sum) {
    const Real share = min(positive(sum), 1.0F);
    const Real height = quarter_sine(parameters.shape == brain::Shape::sine ? share : 1.0F - share);
    if (parameters.power == 1) return height;
    return only(height > 0.0F, exp(parameters.power * log(max(height, 1e-30F))));
}

/// What is the same for an emotion in every animal.
struct EmotionConstants {
    float at_rest;
    float kept_rising;
    float kept_falling;
};

HWY_INLINE EmotionConstants constants_of(const brain::Parameters& parameters, float dt_s) {
    return {hn::GetLane(logistic(parameters.gain * (0.0F - Real(parameters.threshold))).raw),
            hn::GetLane(exp(-dt_s / std::max(parameters.rise_s, 1e-9F)).raw),
            hn::GetLane(exp(-dt_s / std::max(parameters.fall_s, 1e-9F)).raw)};
}

// An emotion relaxes toward u = max(0, (σ(g(S - x0)) - σ(-g x0)) / (1 - σ(-g x0))), which is
// exactly 0 at rest. It rises faster than it falls, so one scare outlasts the wolf. After eq. 5.30.
void amygdala(const Tile tile, std::size_t u, const brain::Step& step,
              EmotionConstants& constants) {
    const Program::Unit& unit = tile.program->units[u];
    const brain::Parameters parameters = unit.parameters;
    if (tile.first == 0) constants = constants_of(parameters, step.dt_s);
    const auto [at_rest, kept_rising, kept_falling] = constants;
    const float scale = 1 / (1 - at_rest);
    float* const levels = tile.batch->state[unit.row];
    for (std::size_t i = 0; i < tile.count; i += lane_count) {
        const Lanes at = tile.lanes(i);
        const Real level = at.load(levels);
        const Real sum = tile.signal(u, i);
        Real target;
        if (parameters.shape != brain::Shape::sigmoid) {
            target = wave(parameters, sum);
        } else if (const Mask stirred = sum > 0.0F; any(stirred)) {
            target =
                only(stirred,
                     positive((logistic(parameters.gain * (sum - parameters.threshold)) - at_rest) *
                              scale));
        }
        const Real relaxed =
            target + (level - target) * select(target > level, kept_rising, kept_falling);
        const Real felt = step.emotions ? only(relaxed > 1e-9F, min(relaxed, 1.0F)) : Real(0);
        at.store(select(tile.awake(at), felt, level), levels);
        tile.set_signal(u, i, felt);
    }
}

// Eq. 5.31 to 5.34. Every output lies in [0, 1].
void basal_ganglia(const Tile tile, std::size_t u) {
    const Program::Unit& unit = tile.program->units[u];
    const brain::Parameters parameters = unit.parameters;
    for (std::size_t i = 0; i < tile.count; i += lane_count) {
        const Real sum = tile.signal(u, i);
        if (parameters.function == Function::tanh) {
            // Neighbours feel alike, so a node is often silent in all of them.
            tile.set_signal(u, i, any(sum > 0.0F) ? positive_tanh(sum) : Real(0));
        } else if (parameters.function == Function::sigmoid) {
            tile.set_signal(u, i, logistic(parameters.gain * (sum - parameters.threshold)));
        } else {
            tile.set_signal(u, i, min(positive(sum), 1.0F));
        }
    }
}

// The most active bottom node wins, and of equals the first. A silent node gains no persistence.
void choose(const Tile tile) {
    const Program& program = *tile.program;
    for (std::size_t i = 0; i < tile.count; i += lane_count) {
        const Lanes at = tile.lanes(i);
        const Real current = at.load_bytes(tile.batch->choice);
        Real winner = 0;
        Real strongest = -1;
        for (std::size_t choice = 0; choice < program.choices.size(); ++choice) {
            const Real output = tile.signal(program.choices[choice], i);
            const Real bid =
                output + only(is(current, choice) & (output > 0.0F), program.persistence);
            winner = select(bid > strongest, static_cast<float>(choice), winner);
            strongest = max(bid, strongest);
        }
        at.store_bytes(select(tile.awake(at), winner, current), tile.batch->choice);
    }
}

void probe(const Tile tile, std::size_t u) {
    for (std::size_t i = 0; i < tile.count; i += lane_count) {
        const Lanes at = tile.lanes(i);
        tile.set_signal(
            u, i,
            only(!equal(at.load(tile.batch->silenced), static_cast<float>(u)), tile.signal(u, i)));
        at.store(tile.signal(u, i), tile.batch->signals + u * tile.batch->count);
    }
}

void think_batch(const Program& program, const brain::Step& step, const Batch& batch) {
    const std::size_t whole_vectors = (batch.count + lane_count - 1) / lane_count * lane_count;
    const std::size_t stride = std::min(tile_size, whole_vectors);
    std::array<EmotionConstants, limits::emotions>
        all_constants;  // NOLINT(*-member-init): by the first tile
    thread_local Column signals;
    signals.resize(std::max(signals.size(), program.units.size() * stride));
    for (std::size_t first = 0; first < batch.count; first += tile_size) {
        const Tile tile{&program, &batch,        first, std::min(tile_size, batch.count - first),
                        stride,   signals.data()};
        EmotionConstants* constants = all_constants.data();
        for (const std::size_t unit : program.order) {
            if (program.units[unit].part != Part::sensor) tile.add_inputs(unit);
            switch (program.units[unit].part) {
                case Part::sensor: cortex(tile, unit); break;
                case Part::drive: hypothalamus(tile, unit, step.dt_s); break;
                case Part::emotion: amygdala(tile, unit, step, *constants++); break;
                default: basal_ganglia(tile, unit);
            }
            if (batch.signals != nullptr) probe(tile, unit);
        }
        choose(tile);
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
