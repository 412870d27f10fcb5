#pragma once

#include "lab/measures/behaviour.hpp"
#include "lab/measures/complexity.hpp"

namespace skittish::lab {

/// Measures one kind of animal, a sample at a time.
class MeasureAccumulator {
  public:
    MeasureAccumulator(std::span<const Tracks::Animal> animals, MeasureOptions options,
                       bool has_behaviour);

    MeasureAccumulator(const MeasureAccumulator&) = delete;
    MeasureAccumulator& operator=(const MeasureAccumulator&) = delete;
    MeasureAccumulator(MeasureAccumulator&&) = delete;
    MeasureAccumulator& operator=(MeasureAccumulator&&) = delete;
    ~MeasureAccumulator() = default;

    /// One that was born since the start. It takes the next number.
    void add_animal(const Tracks::Animal& animal);
    /// As BehaviourLog::foretell_death.
    void foretell_death(AnimalId animal, bool is_caught);
    /// Samples come in order of time, and their sightings in order of animal.
    void add(double time_s, std::span<const Sighting> sightings);
    Measures finish();

  private:
    struct Part {
        bool member = false;
        bool threat = false;
        std::size_t last_sample = 0;
        Fix last_place;
    };

    [[nodiscard]] bool is_member(const Tracks::Animal& animal) const;
    [[nodiscard]] bool covers(double time_s, double margin_s = 0) const;
    void sample_bouts(double time_s, std::span<const Sighting> sightings);
    bool takes(double time_s);
    void sort_out(double time_s, std::span<const Sighting> sightings);
    void read(double time_s);

    MeasureOptions options_;
    Measures measures_;
    bool is_hunted_ = true;
    std::vector<Part> parts_;  ///< by animal
    std::array<Moments, measure_names.size()> moments_;
    MotionMatrix matrix_;
    std::optional<BehaviourLog> log_;
    GrazingLog grazing_log_;
    EscapeLog escape_log_;
    MotionSampler grazing_sampler_;
    MotionSampler escape_sampler_;

    std::size_t sample_ = 1;
    double first_time_s_ = 0;
    double last_time_s_ = 0;
    double last_step_ = -std::numeric_limits<double>::infinity();
    bool paused_ = false;
    bool unbroken_ = false;  ///< whether the last sample had any of the kind

    // The sample in hand.
    std::vector<Sighting> herd_;
    std::vector<Fix> places_;
    std::vector<Motion> motions_;
    std::vector<Fix> threats_;
};

}  // namespace skittish::lab
