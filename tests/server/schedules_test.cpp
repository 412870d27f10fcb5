#include <gmock/gmock.h>

#include <cstdlib>

#include "common/maths/random.hpp"
#include "common/text.hpp"
#include "server/run/resumption.hpp"
#include "server/run/run_recorder.hpp"
#include "tests/support/files.hpp"
#include "tests/support/network.hpp"
#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

constexpr Tick schedule_ticks = 150;
constexpr AnimalId schedule_wolf = 23;

/// A chase and a kill within a few seconds, and an event that makes every daemon join again.
std::shared_ptr<const Model> schedule_scenario() {
    return scenario_of(R"(<field width="60" depth="60"/><herd count="23" radius="7"/>
        <animal species="wolf" x="-11" heading="0"/><event at="2" set="fear.fall" value="3"/>)",
                       {"scenario.duration=5"});
}

/// One seeded schedule of faults. The world is recorded, killed and resumed as a real one is.
class FaultSchedule {
  public:
    FaultSchedule(const std::shared_ptr<const Model>& scenario, std::uint32_t seed,
                  bool outside_wolf)
        : seed_(seed),
          network_(scenario, {.loss = 0.35F * chance(),
                              .duplication = 0.35F * chance(),
                              .most_delay_s = 0.02 * chance(),
                              .seed = seed,
                              .keyed = true}),
          run_recorder_(
              std::make_unique<RunRecorder>(network_.world, scratch_.path("a.herd"), 10, false)) {
        const std::uint32_t each = std::array{1U, 5U, 12U, net::all_animals}.at(pick(4));
        for (std::uint64_t asked = 0; asked <= schedule_wolf; asked += each)
            hire([this, each] { return network_.add_daemon({.animals = each}); });
        if (!outside_wolf) return;
        network_.server.assignments().reserve(std::array{schedule_wolf});
        keep(network_.server.assignments().take_inputs());
        run_recorder_->commit();
        hire([this] { return network_.add_outside_client(OutsideClient::pursuer()); });
    }

    std::string run() {
        while (!network_.world.over()) {
            if (chance() < 0.03F) network_.after(0.05 * chance(), [this] { partition(); });
            if (chance() < 0.03F) network_.after(0.05 * chance(), [this] { kill_brain(); });
            const bool doomed = chance() < 0.012F;
            if (network_.tick(doomed ? 0.02 * chance() : 300)) {
                keep(std::exchange(network_.inputs, {}));
                run_recorder_->follow(0);
            } else if (!doomed) {
                return "stuck at tick " + std::to_string(network_.world.tick());
            }
            if (chance() < 0.03F) run_recorder_->commit();
            if (doomed) kill_world();
        }
        return network_.world.hash();
    }

    int partitions = 0;
    int brains_killed = 0;
    int worlds_killed = 0;

  private:
    struct Job {
        std::function<net::Endpoint()> start;
        std::optional<net::Endpoint> address;
    };

    float chance() { return draw(seed_, Purpose::review, 0, ++draws_)[0]; }
    std::size_t pick(std::size_t count) {
        return static_cast<std::size_t>(chance() * static_cast<float>(count)) % count;
    }
    void hire(const std::function<net::Endpoint()>& start) { jobs_.push_back({start, start()}); }
    void keep(const std::vector<Input>& inputs) {
        for (const Input& input : inputs) run_recorder_->add(input);
    }

    /// Up to half of the brains, both ways or one, for up to 12 s.
    void partition() {
        ++partitions;
        const double lasts_s = 12 * chance() * chance();
        const std::size_t ways = pick(3);
        for (std::size_t left = 1 + pick(1 + jobs_.size() / 2); left > 0; --left) {
            const auto address = jobs_[pick(jobs_.size())].address;
            if (!address) continue;
            Network::Client& client = network_.client(*address);
            if (ways != 1) client.deaf_until_s = network_.now_s + lasts_s;
            if (ways != 2) client.mute_until_s = network_.now_s + lasts_s;
        }
    }

    void kill_brain() {
        Job& job = jobs_[pick(jobs_.size())];
        if (!job.address) return;
        ++brains_killed;
        network_.remove(*job.address);
        job.address.reset();
        network_.after(15 * chance() * chance(), [&job] { job.address = job.start(); });
    }

    void kill_world() {
        ++worlds_killed;
        run_recorder_.reset();
        Resumption resumption(scratch_.path("a.herd"));
        Recorder recorder = resumption.carry_on();
        network_.restart_world(resumption.world(), 4 * chance());
        run_recorder_ =
            std::make_unique<RunRecorder>(network_.world, std::move(recorder), 10, Notes{});
    }

    std::uint32_t seed_;
    std::uint32_t draws_ = 0;
    Scratch scratch_;
    Network network_;
    std::unique_ptr<RunRecorder> run_recorder_;
    std::vector<Job> jobs_;
};

// SKITTISH_SCHEDULES=1000 runs them all.
TEST(FaultSchedules, AllReachTheCleanHash) {
    const char* const asked = secure_getenv("SKITTISH_SCHEDULES");
    const std::uint64_t schedules = parse_count(asked != nullptr ? asked : "").value_or(40);

    const auto scenario = schedule_scenario();
    World built_in(scenario);
    while (!built_in.over()) built_in.step();
    ASSERT_EQ(built_in.tick(), schedule_ticks);
    ASSERT_GT(built_in.death_count(), 0U);
    Network calm(scenario, {});
    calm.server.assignments().reserve(std::array{schedule_wolf});
    calm.add_daemon({.animals = net::all_animals});
    calm.add_outside_client(OutsideClient::pursuer());
    calm.run_to(schedule_ticks);

    std::array<int, 3> faults{};
    for (std::uint32_t seed = 0; seed < schedules; ++seed) {
        const bool outside_wolf = seed % 3 == 2;
        FaultSchedule schedule(scenario, seed, outside_wolf);
        EXPECT_EQ(schedule.run(), (outside_wolf ? calm.world : built_in).hash()) << "seed " << seed;
        faults = {faults[0] + schedule.partitions, faults[1] + schedule.brains_killed,
                  faults[2] + schedule.worlds_killed};
    }
    RecordProperty("partitions", faults[0]);
    RecordProperty("brains_killed", faults[1]);
    RecordProperty("worlds_killed", faults[2]);
    EXPECT_THAT(faults, testing::Each(testing::Ge(schedules / 2)));
}

}  // namespace
}  // namespace skittish::test
