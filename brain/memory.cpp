#include "brain/memory.hpp"

#include <cmath>

#include "brain/think.hpp"

namespace skittish::brain {
namespace {

float intensity_of(const Feeling& feeling) {
    float most = 0;
    for (const float range : feeling) most = std::max(most, std::abs(range));
    return most;
}

Feeling blended(Feeling a, const Feeling& b) {
    for (std::size_t i = 0; i < a.size(); ++i) a.at(i) = std::clamp(a.at(i) + b.at(i), -1.0F, 1.0F);
    return a;
}

/// One animal of a batch.
class Appraisal {
  public:
    Appraisal(const Program& program, const Memory& memory, const Batch& batch, std::size_t animal)
        : memory_(&memory),
          stimuli_(batch.senses.last(stimulus_count * aspect_count)),
          state_(batch.state.subspan(program.network_rows)),
          animal_(animal) {}

    void clear_reaction() {
        for (std::size_t row = Memory::feelings_row; row < Memory::slots_row; ++row) at(row) = 0;
    }

    void react(float dt_s) {
        float strongest = 0;
        for (std::size_t stimulus = 0; stimulus < stimulus_count; ++stimulus) {
            const float who = sensed(stimulus, Aspect::who);
            const bool is_someone = who >= 1 && who <= largest_label;
            if (!is_someone) continue;
            const float deed = sensed(stimulus, Aspect::deed);
            const Feeling done = innate([deed](const Memory::Innate& rule) {
                return rule.deed != Deed::none && static_cast<float>(rule.deed) == deed;
            });
            // An offer is a thing seen. Only what comes of it says anything about the giver.
            if (intensity_of(done) > 0 && deed != static_cast<float>(Deed::offer))
                learn(who, done, dt_s);
            const float look = sensed(stimulus, Aspect::look);
            const Feeling seen =
                innate([look](const Memory::Innate& rule) { return rule.look == look; });
            const Feeling felt = blended(blended(seen, done), recalled(who));

            if (-felt[0] > memory_->tolerance && sensed(stimulus, Aspect::on_route) > 0 &&
                at(Memory::shun_row) == 0)
                at(Memory::shun_row) = who;
            const bool called = deed == static_cast<float>(Deed::call);
            const float nearness = std::clamp(sensed(stimulus, Aspect::near), 0.0F, 1.0F);
            const float salience = intensity_of(felt) * (called ? 1 : nearness * nearness);
            if (salience <= strongest) continue;
            strongest = salience;
            focus_on(who, felt, nearness, called);
        }
    }

  private:
    [[nodiscard]] float sensed(std::size_t stimulus, Aspect aspect) const {
        return stimuli_[stimulus * aspect_count + index(aspect)][animal_];
    }
    [[nodiscard]] float& at(std::size_t row) const { return state_[row][animal_]; }
    static std::size_t row_of_slot(std::size_t slot) {
        return Memory::slots_row + slot * Memory::slot_rows;
    }

    /// The sum of the rules that match, as this individual feels them.
    [[nodiscard]] Feeling innate(const auto& matches) const {
        Feeling sum{};
        for (const Memory::Innate& rule : memory_->innate) {
            if (matches(rule)) sum = blended(sum, rule.feeling);
        }
        for (std::size_t i = 0; i < sum.size(); ++i)
            sum.at(i) *= 1 + memory_->spread * at(Memory::traits_row + i);
        return blended(sum, {});
    }

    [[nodiscard]] Feeling centroid(std::size_t row) const {
        return {at(row + 2), at(row + 3), at(row + 4), at(row + 5)};
    }

    [[nodiscard]] Feeling recalled(float who) const {
        for (std::size_t slot = 0; slot < memory_->slots; ++slot) {
            if (at(row_of_slot(slot)) == who) return centroid(row_of_slot(slot));
        }
        return {};
    }

    /// A newcomer takes the place of the one that has mattered least.
    std::size_t slot_for(float who) {
        const auto matters = [this](std::size_t row) {
            return at(row + 1) * intensity_of(centroid(row));
        };
        std::size_t least = row_of_slot(0);
        for (std::size_t slot = 0; slot < memory_->slots; ++slot) {
            const std::size_t row = row_of_slot(slot);
            if (at(row) == who) return row;
            if (matters(row) < matters(least)) least = row;
        }
        for (std::size_t i = 0; i < Memory::slot_rows; ++i) at(least + i) = 0;
        at(least) = who;
        return least;
    }

    // The centroid is a mean over time, so it does not depend on the tick.
    void learn(float who, const Feeling& felt, float dt_s) {
        const std::size_t row = slot_for(who);
        const float experience_s = at(row + 1) + dt_s;
        for (std::size_t i = 0; i < felt.size(); ++i) {
            float& mean = at(row + 2 + i);
            mean = std::clamp(mean + (felt.at(i) - mean) * dt_s / experience_s, -1.0F, 1.0F);
        }
        at(row + 1) = std::min(experience_s, memory_->span_s);
    }

    void focus_on(float who, const Feeling& felt, float nearness, bool called) {
        std::size_t row = Memory::feelings_row;
        for (const float range : felt) {
            at(row++) = range < 0 ? -range : 0;
            at(row++) = range > 0 ? range : 0;
        }
        at(row++) = nearness;
        at(row) = called ? 1 : 0;
        at(Memory::focus_row) = who;
    }

    const Memory* memory_;
    std::span<const float* const> stimuli_;
    std::span<float* const> state_;
    std::size_t animal_;
};

}  // namespace

void appraise(const Program& program, const Step& step, const Batch& batch) {
    if (!program.memory) return;
    for (std::size_t animal = 0; animal < batch.count; ++animal) {
        if (batch.awake != nullptr && batch.awake[animal] == 0) continue;
        Appraisal appraisal(program, *program.memory, batch, animal);
        appraisal.clear_reaction();
        if (step.emotions) appraisal.react(step.dt_s);
    }
}

}  // namespace skittish::brain
