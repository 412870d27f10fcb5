#include "brain/think.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "brain/files/format.hpp"
#include "common/maths/random.hpp"
#include "common/maths/simd.hpp"

namespace skittish::test {
namespace {

using brain::Part;
using brain::Program;
using Percept = std::map<std::string, float>;

Program shipped_brain(const std::string& name) {
    Sources sources;
    Warnings warnings;
    Program program =
        brain::load(xml::parse(sources.open_named("", "brains", name, {})), sources, warnings);
    EXPECT_THAT(warnings.lines(), testing::IsEmpty());
    return program;
}

double logistic(double x) { return 1 / (1 + std::exp(-x)); }

/// One animal's brain, fed by hand.
class Mind {
  public:
    explicit Mind(Program program) : program_(std::move(program)), state_(program_.state_rows) {
        for (const auto& unit : program_.units) {
            if (unit.part == Part::drive) state_[unit.row] = unit.parameters.start.usual;
        }
    }

    Mind& hold(Percept percept, double seconds, double dt_s = 1.0 / 30, bool emotions = true) {
        std::vector<const float*> senses;
        std::vector<float*> rows;
        senses.reserve(program_.senses.size());
        rows.reserve(state_.size());
        for (const std::string& sense : program_.senses) senses.push_back(&percept[sense]);
        for (float& value : state_) rows.push_back(&value);
        for (auto left = std::lround(seconds / dt_s); left > 0; --left) {
            brain::think(program_, {static_cast<float>(dt_s), emotions},
                         {1, senses, rows, &choice_});
        }
        return *this;
    }

    Mind& with(const std::string& drive, float level) {
        state_[program_.find(drive)->row] = level;
        return *this;
    }

    [[nodiscard]] double operator[](const std::string& name) const {
        const Program::Unit& unit = *program_.find(name);
        return unit.part == Part::drive ? logistic(state_[unit.row]) : state_[unit.row];
    }
    [[nodiscard]] Action action() const { return program_.action_of(choice_); }

  private:
    Program program_;
    std::vector<float> state_;
    std::uint8_t choice_ = 0;
};

TEST(Amygdala, FearRisesAndFadesByTheClosedForm) {
    const double target = (logistic(10 * (0.9 - 0.4)) - logistic(-4)) / (1 - logistic(-4));
    const Percept scare{{"flight-zone", 1}, {"companions", 1}};
    for (const double dt_s : {1.0 / 240, 1.0 / 30, 1.0}) {
        Mind mind(shipped_brain("grazer"));
        EXPECT_EQ(mind.hold({}, 10, dt_s)["fear"], 0);
        EXPECT_NEAR(mind.hold(scare, 1, dt_s)["fear"], target * (1 - std::exp(-1 / 0.3)), 1e-4);
        EXPECT_NEAR(mind.hold(scare, 4, dt_s)["fear"], 0.993, 1e-3);
        EXPECT_NEAR(mind.hold({}, 10, dt_s)["fear"], 0.285, 1e-3);
        EXPECT_NEAR(mind.hold({}, 20, dt_s)["fear"], 0.023, 1e-3);
    }
}

TEST(Amygdala, EmotionsCanBeHeldAtZero) {
    Mind mind(shipped_brain("grazer"));
    mind.hold({{"flight-zone", 1}}, 5).hold({{"flight-zone", 1}}, 1, 1.0 / 30, false);
    EXPECT_EQ(mind["fear"], 0);
    EXPECT_EQ(mind["distress"], 0);
    EXPECT_EQ(mind.action(), Action::flee);
}

TEST(Hypothalamus, ADriveSlowerThanAFloatsLastBitStillGrows) {
    Mind mind(brain::from_xml(
        R"(<brain><hypothalamus><drive name="age" growth="1e-6" start="2"/></hypothalamus>
        <basal-ganglia><bottom name="rest"/></basal-ganglia></brain>)",
        "b"));
    EXPECT_NEAR(mind.hold({}, 3000)["age"], logistic(2.003), 1e-6);
}

TEST(Brain, HalvingTheTickLeavesDrivesAndEmotionsWithinOnePercent) {
    const std::vector<std::pair<Percept, double>> script{
        {{{"prey", 1}, {"companions", 1}}, 10},
        {{{"companions", 1}, {"water-known", 1}, {"chewing", 1}, {"joy-scent", 1}}, 200},
        {{{"water-known", 1}, {"heat", 1}, {"prey", 0.9F}}, 2500},
        {{{"crowding", 1}, {"companions", 1}, {"anger-scent", 0.8F}}, 20},
        {{{"flight-zone", 0.6F}, {"running", 1}, {"fear-scent", 1}, {"prey", 1}}, 3},
        {{{"swallowing", 1}, {"roaming", 1}, {"companions", 1}}, 40},
    };
    for (const std::string name : {"grazer", "hunter"}) {
        const Program program = shipped_brain(name);
        Mind coarse(program);
        Mind fine(program);
        std::map<std::string, double> peaks;
        for (const auto& [percept, seconds] : script) {
            for (int second = 0; second < seconds; ++second) {
                coarse.hold(percept, 1, 1.0 / 30);
                fine.hold(percept, 1, 1.0 / 60);
                for (const auto& unit : program.units) {
                    if (unit.part != Part::drive && unit.part != Part::emotion) continue;
                    // Within 1% of the value itself, for any value that could matter.
                    ASSERT_NEAR(coarse[unit.name], fine[unit.name],
                                0.01 * std::max(fine[unit.name], 0.05))
                        << unit.name;
                    peaks[unit.name] = std::max(peaks[unit.name], fine[unit.name]);
                }
            }
        }
        for (const auto& [unit, peak] : peaks)
            EXPECT_GT(peak, 0.2) << "the script never stirs " << unit;
    }
}

TEST(BasalGanglia, TheGrazerChoosesWhatTheSituationAsks) {
    const Percept calm{{"companions", 1}, {"water-known", 1}, {"food-scent", 1}};
    const auto choice = [&](const std::string& drive, const Percept& more) {
        Percept percept = more;
        percept.insert(calm.begin(), calm.end());
        Mind mind(shipped_brain("grazer"));
        return mind.with("hunger", -2)
            .with("curiosity", -2)
            .with("sexual", -2)
            .with(drive, 3)
            .hold(percept, 2)
            .action();
    };
    EXPECT_EQ(choice("hunger", {}), Action::graze);
    EXPECT_EQ(choice("thirst", {}), Action::drink);
    EXPECT_EQ(choice("curiosity", {}), Action::wander);
    EXPECT_EQ(choice("thirst", {{"fullness", 0.6F}, {"water-known", 0}}), Action::ruminate);
    for (const std::string drive : {"hunger", "thirst", "curiosity"}) {
        EXPECT_EQ(choice(drive, {{"flight-zone", 0.55F}}), Action::flee) << drive;
        EXPECT_EQ(choice(drive, {{"fear-scent", 0.8F}}), Action::flee) << drive;
    }
}

/// The state after 50 ticks of random percepts, with the animals thought for `at_once` at a time.
std::vector<std::vector<float>> think_in_batches(const Program& program, std::size_t at_once,
                                                 simd::Target target = {}) {
    constexpr std::uint32_t count = 300;
    std::vector<std::vector<float>> senses(program.senses.size(), std::vector<float>(count));
    std::vector<std::vector<float>> state(program.state_rows, std::vector<float>(count));
    std::vector<std::uint8_t> choices(count);
    for (Tick tick = 0; tick < 50; ++tick) {
        for (std::size_t row = 0; row < senses.size(); ++row) {
            for (AnimalId id = 0; id < count; ++id)
                senses[row][id] =
                    std::max(either_way(draw(row, Purpose::review, id, tick / 10)[0]), 0.0F);
        }
        for (std::size_t first = 0; first < count; first += at_once) {
            std::vector<const float*> in(senses.size());
            std::vector<float*> out(state.size());
            std::ranges::transform(senses, in.begin(), [&](auto& row) { return &row[first]; });
            std::ranges::transform(state, out.begin(), [&](auto& row) { return &row[first]; });
            brain::think(program, {0.1F, true, target},
                         {std::min(at_once, count - first), in, out, &choices[first]});
        }
    }
    state.emplace_back(choices.begin(), choices.end());
    return state;
}

TEST(Brain, GivesTheSameBitsAloneAndInAnyBatchOnAnyTarget) {
    const Program program = shipped_brain("grazer");
    const auto expected = think_in_batches(program, 1);
    for (const std::string& target : simd::available()) {
        for (const std::size_t at_once : {7, 300})
            EXPECT_EQ(think_in_batches(program, at_once, simd::Target(target)), expected) << target;
    }
}

TEST(Brain, SurvivesTheWireExactly) {
    const std::vector<Program> programs{
        shipped_brain("grazer"), shipped_brain("hunter"),
        brain::from_xml(
            R"(<brain><amygdala><emotion name="&lt;é &amp; &quot;" gain="0.01" threshold="0.123456789"/></amygdala>
           <basal-ganglia><bottom name="rest"><input from="&lt;é &amp; &quot;"/></bottom></basal-ganglia></brain>)",
            "b")};
    EXPECT_EQ(brain::decode_briefing(brain::encode_briefing(programs)), programs);
}

}  // namespace
}  // namespace skittish::test
