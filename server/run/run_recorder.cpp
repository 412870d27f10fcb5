#include "server/run/run_recorder.hpp"

#include <filesystem>
#include <utility>

#include "common/os/process.hpp"
#include "server/ranks/whole_world.hpp"
#include "server/snapshot.hpp"
#include "world/modules/generations/genes.hpp"

namespace skittish {
namespace {

constexpr double checkpoints_per_s = 1.0 / 60;
/// A killed run loses at most this much wall time, and memory never holds more than this of it.
constexpr double commit_every_s = 0.5;
constexpr std::size_t commit_bytes = std::size_t{2} << 20U;

/// Whether something that happens at `rate_hz` falls due at this tick.
bool is_due(const World& world, double rate_hz) {
    const double tick_rate_hz = world.model().tick_rate_hz;
    return times_due(world.tick(), rate_hz, tick_rate_hz) >
           times_due(world.tick() - 1, rate_hz, tick_rate_hz);
}

/// The founders of a world with births are added later, with their pedigree.
RecordingHead head_to_start_with(const World& world, double rate_hz) {
    RecordingHead head = recording_head(world, rate_hz);
    if (world.model().has_births) head.animals.clear();
    return head;
}

Pedigree pedigree_of(std::span<const Descent> births, const Species& species) {
    Pedigree pedigree;
    if (births.front().sex == Sex::unknown) return pedigree;
    for (const Descent& birth : births) {
        pedigree.sexes.push_back(birth.sex);
        pedigree.mothers.push_back(birth.mother);
        pedigree.fathers.push_back(birth.father);
        for (std::size_t number = 0; const Gene& gene : genes_of(species))
            pedigree.genes[gene.name].push_back(birth.genes.at(number++));
    }
    return pedigree;
}

template <class Item>
std::vector<Item> joined_by_id(std::vector<Item> here, const std::vector<Item>& elsewhere) {
    here.insert(here.end(), elsewhere.begin(), elsewhere.end());
    std::ranges::sort(here, {}, &Item::id);
    return here;
}

}  // namespace

RunRecorder::RunRecorder(const World& world, const std::string& path, double rate_hz,
                         bool overwrite, const Notes& notes)
    : world_(&world),
      rate_hz_(std::min(rate_hz, world.model().tick_rate_hz)),
      recorder_(path, head_to_start_with(world, rate_hz_), overwrite),
      committed_s_(wall_time_s()) {
    if (world.model().has_births) add_founders();
    add_frame();
    add_checkpoint();
    recorder_.note(notes);
    recorder_.commit();
}

RunRecorder::RunRecorder(const World& world, Recorder recorder, double rate_hz, const Notes& notes)
    : world_(&world),
      rate_hz_(rate_hz),
      recorder_(std::move(recorder)),
      committed_s_(wall_time_s()) {
    if (!world.over()) touched_at_ = world.tick();
    recorder_.note(notes);
    recorder_.commit();
}

void RunRecorder::check_destination(const Model& scenario, const std::string& path,
                                    bool overwrite) {
    std::error_code absent;
    for (const auto& [name, bytes] : scenario.recipe.files) {
        if (std::filesystem::equivalent(name, path, absent))
            throw InputError({path},
                             "expected a name for the recording, but the scenario reads this file");
    }
    Recorder::check_destination(path, overwrite);
}

void RunRecorder::add(const Input& input) {
    touched_at_ = input.tick;
    recorder_.add(input);
    if (input.kind == Input::remove)
        recorder_.add(Deaths{input.tick, std::string(Deaths::removed), input.animals});
    if (input.kind != Input::place) return;
    const Species& species =
        world_->settings().conditions().species[placed_species(*world_).back()];
    recorder_.add(Births{input.tick, {world_->id_count() - 1, 1, species.name}});
}

void RunRecorder::add_frame() {
    if (!world_->bands().divided()) {
        recorder_.add(frame_of(*world_));
        return;
    }
    std::vector<Bytes> chunks = whole::recorded_frame(*world_, recorder_.next_is_key(), encoder_);
    recorder_.add_frame(world_->tick(), [&, next = chunks.begin()]() mutable {
        return next == chunks.end() ? std::nullopt : std::optional(std::move(*next++));
    });
}

void RunRecorder::add_checkpoint() {
    recorder_.add_checkpoint(world_->tick(), whole::hash(*world_),
                             [this](const ChunkSink& sink) { whole::save(*world_, sink); });
}

void RunRecorder::add_founders() {
    using enum Frame::Column;
    constexpr std::size_t at_a_time = 65'536;
    const Frame frame = whole::frame(*world_);
    std::vector<Descent> founders;
    for (std::size_t row = 0; row < frame.size(); ++row) {
        Descent founder{frame.ids[row],
                        no_animal,
                        no_animal,
                        static_cast<std::uint8_t>(frame[kind][row]),
                        static_cast<Sex>(frame[sex][row]),
                        {}};
        for (std::size_t gene = 0; gene < frame.columns.size() - index(first_gene); ++gene)
            founder.genes.at(gene) = frame.gene(gene, row);
        founders.push_back(founder);
        if (founders.size() == at_a_time) add_births(0, std::exchange(founders, {}));
    }
    add_births(0, founders);
}

/// `births` have consecutive ids.
void RunRecorder::add_births(Tick tick, std::span<const Descent> births) {
    const auto kind_of = [](const Descent& birth) {
        return std::pair(birth.species, birth.sex == Sex::unknown);
    };
    while (!births.empty()) {
        const std::span alike(births.begin(),
                              std::ranges::find_if(births, [&](const Descent& birth) {
                                  return kind_of(birth) != kind_of(births.front());
                              }));
        const Species& species = world_->settings().conditions().species[alike.front().species];
        recorder_.add(
            Births{tick,
                   {alike.front().id, static_cast<std::uint32_t>(alike.size()), species.name},
                   pedigree_of(alike, species)});
        births = births.subspan(alike.size());
    }
}

void RunRecorder::add_deaths(std::span<const Death> deaths) {
    std::map<Death::Cause, std::vector<AnimalId>> by_cause;
    for (const Death& death : deaths) by_cause[death.cause].push_back(death.id);
    for (auto& [cause, ids] : by_cause)
        recorder_.add(Deaths{world_->tick(), std::string(Death::cause_names.at(index(cause))),
                             std::move(ids)});
}

void RunRecorder::follow(double now_s, const Lives& elsewhere) {
    add_births(world_->tick(), joined_by_id(world_->births(), elsewhere.births));
    add_deaths(joined_by_id(world_->deaths(), elsewhere.deaths));
    if (is_due(*world_, rate_hz_)) add_frame();
    if (is_due(*world_, checkpoints_per_s)) add_checkpoint();
    // A run's last tick is committed together with the note that it is the last. A world that is
    // stepped by a program of the user's may go on past that.
    const bool was_over = std::exchange(is_over_, world_->over());
    if (is_over_ && !was_over) return;
    const bool due =
        now_s - committed_s_ >= commit_every_s || recorder_.waiting_bytes() >= commit_bytes;
    // A first tick shows that the run works, and only then does it replace an older recording.
    if (!due && !recorder_.holds_back()) return;
    recorder_.publish();
    committed_s_ = now_s;
}

void RunRecorder::close(bool in_mid_tick) {
    if (recorder_.holds_back() && !world_->over()) {
        throw std::runtime_error(recorder_.path() +
                                 ": left as it was, since the run stopped before its first tick");
    }
    if (!in_mid_tick && touched_at_ != world_->tick()) add_checkpoint();
    if (!in_mid_tick && world_->over()) recorder_.note({{complete, "yes"}});
    recorder_.close();
}

}  // namespace skittish
