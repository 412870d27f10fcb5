#include "figure/animator.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <optional>

#include "figure/figure_file.hpp"
#include "figure/figure_set.hpp"
#include "figure/mesh.hpp"
#include "server/snapshot.hpp"
#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

using namespace figure;

constexpr double step_s = 1.0 / 120;

glm::vec3 in_world(const Animator& animator, glm::vec3 point) {
    return animator.placement() * (point * animator.scale());
}

/// Adds up how far ankles move over the ground while they are at their standing height.
class Footprints {
  public:
    void look(const Animator& animator, const Terrain& terrain) {
        const Figure& figure = animator.figure();
        const Pose pose = animator.pose(terrain);
        for (std::size_t leg = 0; leg < figure.legs.size(); ++leg) {
            const JointIndex joint = figure.legs[leg].ankle;
            const glm::vec3 ankle = in_world(animator, pose.global[joint].translation);
            const float clear_m = ankle.z - terrain.height_at({ankle.x, ankle.y}) -
                                  figure.joints[joint].at.z * animator.scale();
            const bool down = std::abs(clear_m) < 0.002F * figure.height_m;
            std::optional<glm::vec3>& print = prints_.at(leg);
            if (down && print) slid_m += std::hypot(ankle.x - print->x, ankle.y - print->y);
            print = down ? std::optional(ankle) : std::nullopt;
            ++looks_;
            downs_ += down ? 1 : 0;
        }
        if (place_)
            covered_m += static_cast<float>(figure.legs.size()) *
                         glm::distance(*place_, animator.now().position);
        place_ = animator.now().position;
    }

    [[nodiscard]] double share_down() const { return downs_ / looks_; }

    double slid_m = 0;
    double covered_m = 0;  ///< by all the feet

  private:
    std::array<std::optional<glm::vec3>, most_legs> prints_;
    std::optional<glm::vec3> place_;
    double looks_ = 0;
    double downs_ = 0;
};

class ShippedFigure : public testing::TestWithParam<std::string> {
  protected:
    /// Moves at `speed(time)` while turning steadily, and calls `each` at every step.
    void drive(double seconds, const std::function<float(double)>& speed, float turn_per_s,
               const std::function<void()>& each) {
        for (const double end_s = time_s + seconds; time_s < end_s;) {
            time_s += step_s;
            now.heading += turn_per_s * float{step_s};
            now.velocity = Vec2{std::cos(now.heading), std::sin(now.heading)} * speed(time_s);
            now.position += glm::vec3(now.velocity.x, now.velocity.y, 0) * float{step_s};
            now.position.z = terrain.height_at({now.position.x, now.position.y});
            animator.advance(now, time_s);
            if (each) each();
        }
    }

    void hold(Action action, Posture posture, double seconds,
              const std::function<void()>& each = {}) {
        now.action = action;
        now.posture = posture;
        drive(seconds, [](double) { return 0.0F; }, 0, each);
    }

    [[nodiscard]] float eye_height() const {
        return (animator.pose(terrain).skin(figure, figure.eye_joint) * figure.eye).z;
    }

    Sources sources;
    Figure figure = load_figure(sources, GetParam(), {});
    Terrain terrain;
    AnimalSample now;
    double time_s = 0;
    Animator animator{figure, 1.1F, 3, now, time_s};
};

INSTANTIATE_TEST_SUITE_P(Each, ShippedFigure, testing::ValuesIn(shipped_names("figures")),
                         [](const auto& test) { return test.param; });

TEST_P(ShippedFigure, FeetDoNotSlideAtAnySteadySpeed) {
    const float top = 1.4F * figure.gaits.back().speed_m_per_s;
    for (const float share : {0.04F, 0.1F, 0.2F, 0.3F, 0.5F, 0.7F, 1.0F}) {
        const auto speed = [&](double) { return share * top; };
        drive(1, speed, 0, [] {});
        Footprints prints;
        drive(3, speed, 0, [&] { prints.look(animator, terrain); });
        EXPECT_LT(prints.slid_m, 0.005 * prints.covered_m) << share;
        EXPECT_GT(prints.share_down(), 0.12) << share;
        EXPECT_LT(prints.share_down(), 0.85) << share;
    }
}

TEST_P(ShippedFigure, FeetDoNotSlideWhileItSpeedsUpSlowsAndTurnsOnHills) {
    terrain = Terrain::hills({{-100, -100}, {100, 100}}, 0, 8, 40, 1);
    const float top = figure.gaits.back().speed_m_per_s;
    Footprints prints;
    drive(
        12, [&](double t) { return top * (1 - std::cos(t)) / 2; }, 0.6F,
        [&] { prints.look(animator, terrain); });
    EXPECT_LT(prints.slid_m, 0.01 * prints.covered_m);
    EXPECT_GT(prints.share_down(), 0.25);
}

TEST_P(ShippedFigure, ItStepsToTurnOnTheSpotAndThenStandsStill) {
    Footprints turning;
    drive(4, [](double) { return 0.0F; }, 1.5F, [&] { turning.look(animator, terrain); });
    EXPECT_LT(turning.share_down(), 0.95);
    hold(Action::stand, Posture::standing, 3);
    Footprints standing;
    hold(Action::stand, Posture::standing, 2, [&] { standing.look(animator, terrain); });
    EXPECT_EQ(standing.share_down(), 1);
    EXPECT_LT(standing.slid_m, 0.01 * figure.height_m);
}

TEST_P(ShippedFigure, ItsEyesShowWhatItDoesAndNeverJump) {
    const float standing = eye_height();
    float last = standing;
    const auto smoothly = [&] {
        EXPECT_NEAR(eye_height(), last, 0.05F * figure.height_m) << time_s;
        last = eye_height();
    };
    hold(Action::graze, Posture::eating, 3, smoothly);
    EXPECT_LT(eye_height(), 0.65F * standing);
    hold(Action::ruminate, Posture::lying, 4, smoothly);
    EXPECT_LT(eye_height(), 0.7F * standing);
    now.fear = 1;
    hold(Action::flee, Posture::standing, 2, smoothly);
    EXPECT_EQ(animator.main_move(), Move::stare);
    EXPECT_GT(eye_height(), 0.99F * standing);
    hold(Action::dead, Posture::dead, 3, smoothly);
    EXPECT_LT(eye_height(), 0.3F * standing);
}

TEST_P(ShippedFigure, ItRestsOnTheGroundInEveryPosture) {
    const Mesh mesh = mesh_of(figure, Detail::near);
    for (const Posture posture :
         {Posture::standing, Posture::eating, Posture::drinking, Posture::lying, Posture::dead}) {
        hold(Action::stand, posture, 4);
        const Pose pose = animator.pose(terrain);
        float lowest = figure.height_m;
        for (const Mesh::Vertex& vertex : mesh.vertices)
            lowest = std::min(lowest, (pose.skin(figure, vertex.joint) * vertex.at).z);
        EXPECT_LT(lowest, 0.01F * figure.height_m) << name_of(posture);
        EXPECT_GT(lowest, -0.12F * figure.height_m) << name_of(posture);
    }
}

TEST_P(ShippedFigure, ItLeansWithTheSlope) {
    terrain = Terrain::hills({{-100, -100}, {100, 100}}, 0, 20, 40, 1);
    now.position = {17, 9, 0};
    const Vec2 slope = slope_at(terrain, {17, 9}, 0.5F);
    ASSERT_GT(length(slope), 0.1F);
    now.heading = std::atan2(slope.y, slope.x);
    const auto rise = [&] {
        const glm::vec3 ahead = animator.lean(terrain) * glm::vec3(1, 0, 0);
        return ahead.z / ahead.x;
    };
    hold(Action::stand, Posture::standing, 1);
    EXPECT_NEAR(rise(), figure.lean * length(slope), 0.02);
    hold(Action::dead, Posture::dead, 2);
    EXPECT_NEAR(rise(), length(slope), 0.02);
}

TEST_P(ShippedFigure, EachCoarserDetailHasFarFewerTriangles) {
    EXPECT_LE(mesh_of(figure, Detail::near).triangles(), 1'100);
    EXPECT_LE(mesh_of(figure, Detail::middle).triangles(), 330);
    EXPECT_LE(mesh_of(figure, Detail::far).triangles(), 45);
    EXPECT_GT(mesh_of(figure, Detail::far).triangles(), 0);
}

TEST(Animator, FeetHardlySlideInAHuntWatchedAtTenFramesASecond) {
    const auto scenario = shipped("hunt", {"herd.count=6", "herd.radius=8"});
    World world(scenario);
    const FigureSet figure_set(scenario->settings.conditions().species, {}, scenario->seed);
    Frame before = frame_of(world);
    std::vector<Animator> animals;
    animals.reserve(before.size());
    for (AnimalId id = 0; id < before.size(); ++id)
        animals.push_back(figure_set.animator(world.at(col::species, id), id,
                                              animal_sample_of(id, before, before, 0), 0));
    std::vector<Footprints> prints(animals.size());
    for (int frame = 0; frame < 400; ++frame) {
        run_for(world, 0.1);
        const Frame after = frame_of(world);
        for (int sixth = 1; sixth <= 6; ++sixth) {
            for (AnimalId id = 0; id < animals.size(); ++id) {
                animals[id].advance(
                    animal_sample_of(id, before, after, static_cast<float>(sixth) / 6),
                    (frame + sixth / 6.0) / 10);
                prints[id].look(animals[id], scenario->land.terrain);
            }
        }
        before = after;
    }
    double slid_m = 0;
    double covered_m = 0;
    for (const Footprints& one : prints) {
        slid_m += one.slid_m;
        covered_m += one.covered_m;
    }
    RecordProperty("slid_share", std::to_string(slid_m / covered_m));
    EXPECT_GT(covered_m, 300);
    EXPECT_LT(slid_m, 0.01 * covered_m);
}

TEST(Animator, ASampleTurnsTheShortWayPastEast) {
    Frame before{.ids = {0}};
    for (auto& column : before.columns) column = {0};
    Frame after = before;
    before[Frame::Column::heading] = {35'000};
    after[Frame::Column::heading] = {1'000};
    after[Frame::Column::x] = {2'000};
    const AnimalSample midway = animal_sample_of(0, before, after, 0.5F);
    EXPECT_NEAR(std::cos(midway.heading), 1, 1e-6);
    EXPECT_FLOAT_EQ(midway.position.x, 1);
}

TEST(AnimalSample, AnAnimalThatComesOrGoesIsNotDrawnOnItsWayToNowhere) {
    const Frame absent = Frame::of_absent(0, 1);
    Frame present = absent;
    present[Frame::Column::posture][0] = static_cast<int>(Posture::walking);
    present[Frame::Column::x][0] = 8'000;
    const AnimalSample going = animal_sample_of(0, present, absent, 0.5F);
    const AnimalSample coming = animal_sample_of(0, absent, present, 0.5F);
    EXPECT_EQ(going.posture, Posture::walking);
    EXPECT_EQ(coming.posture, Posture::absent);
    EXPECT_FLOAT_EQ(going.position.x, 8);
    EXPECT_FLOAT_EQ(coming.position.x, 8);
}

}  // namespace
}  // namespace skittish::test
