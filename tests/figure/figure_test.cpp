#include <gmock/gmock.h>

#include "figure/figure_file.hpp"
#include "figure/mesh.hpp"
#include "figure/skeleton.hpp"
#include "tests/support/files.hpp"

namespace skittish::test {
namespace {

using namespace figure;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

/// `more` starts on line 7.
Figure biped_with(const std::string& more) {
    Sources sources({{"biped.xml", R"(<figure height="1"><colour name="red" rgb="#ff0000"/>
        <joint name="body" at="0 0 1"><joint name="ear" at="0 0.2 1.2" pair="on"/>
          <joint name="neck" at="0.5 0 1"><joint name="head" at="1 0 1"/></joint>
          <leg name="leg" hip="0 0.1 1" knee="0.1 0.1 0.5" ankle="0 0.1 0"/></joint>
        <ball joint="body" colour="red" at="0 0 1" radius="0.5 0.3 0.2" sides="24"/>

        )" + more + "</figure>"}});
    return load_figure(sources, "biped.xml", {});
}

glm::vec3 joint_at(const Figure& figure, const Pose& pose, const std::string& name) {
    const auto joint = std::ranges::find(figure.joints, name, &Joint::name);
    return pose.global.at(joint - figure.joints.begin()).translation;
}

MATCHER_P3(IsAt, x, y, z, "") {
    *result_listener << arg.x << " " << arg.y << " " << arg.z;
    return glm::distance(arg, glm::vec3(x, y, z)) < 1e-3F;
}

TEST(Figure, ChildrenFollowTheirParents) {
    const Figure figure = biped_with(R"(<clip name="stand">
        <keys joint="body" yaw="90" z="0.5"/><keys joint="neck" pitch="90"/></clip>)");
    const Pose pose = pose_of(figure, Move::stand, 0.3F);
    EXPECT_THAT(joint_at(figure, pose, "neck"), IsAt(0, 0.5, 1.5));
    EXPECT_THAT(joint_at(figure, pose, "head"), IsAt(0, 0.5, 1));
}

TEST(Figure, APairMovesInMirrorImageUnlessOneIsNamed) {
    const Figure figure =
        biped_with(R"(<clip name="stand"><keys joint="ear" y="0.1" x="0.1"/></clip>
        <clip name="stare" like="stand"><keys joint="ear.right" x="0.4"/></clip>)");
    const Pose stare = pose_of(figure, Move::stare, 0);
    EXPECT_THAT(joint_at(figure, stare, "ear.left"), IsAt(0.1, 0.3, 1.2));
    EXPECT_THAT(joint_at(figure, stare, "ear.right"), IsAt(0.4, -0.3, 1.2));
}

TEST(Figure, AMissingClipIsPlayedByItsNearestKin) {
    const Figure figure =
        biped_with(R"(<clip name="graze"><keys joint="neck" pitch="90"/></clip>)");
    for (const Move move : {Move::lower_head, Move::drink})
        EXPECT_THAT(joint_at(figure, pose_of(figure, move, 0), "head"), IsAt(0.5, 0, 0.5));
    EXPECT_THAT(joint_at(figure, pose_of(figure, Move::lie, 0), "head"), IsAt(1, 0, 1));
    EXPECT_LT(joint_at(figure, pose_of(figure, Move::fall, 1), "head").z, 0.3);
}

TEST(Figure, ATrackMeetsItsKeysLoopsAndNeverOvershoots) {
    const Track track = make_track(0, Channel::x, {{0.1F, 0}, {0.2F, 0.9F}, {0.7F, 1}}, true);
    EXPECT_FLOAT_EQ(value_at(track, 0.2F), 0.9F);
    EXPECT_NEAR(value_at(track, 0), value_at(track, 1), 1e-6);
    for (int i = 0; i <= 100; ++i)
        EXPECT_THAT(value_at(track, i / 100.0F), AllOf(testing::Ge(-1e-6), testing::Le(1 + 1e-6)));
}

TEST(Figure, ALegReachesItsFootWithTheKneeOnItsOwnSide) {
    const Figure figure = biped_with("");
    Pose pose = pose_of(figure, Move::stand, 0);
    reach(figure, figure.legs[0], {.translation = {-0.1F, 0.3F, 0.4F}}, 1, pose);
    EXPECT_THAT(joint_at(figure, pose, "leg-ankle.left"), IsAt(-0.1, 0.3, 0.4));
    EXPECT_THAT(joint_at(figure, pose, "leg-hip.left"), IsAt(0, 0.1, 1));
    EXPECT_GT(joint_at(figure, pose, "leg-knee.left").x, 0.2);
}

TEST(Figure, ABallIsClosedFacesOutAndKeepsItsBulkAtEveryDetail) {
    const Figure figure = biped_with("");
    const float ellipsoid = 4.0F / 3 * glm::pi<float>() * 0.5F * 0.3F * 0.2F;
    for (const Detail detail : {Detail::near, Detail::middle, Detail::far}) {
        const Mesh mesh = mesh_of(figure, detail);
        float volume = 0;  // by the divergence theorem
        for (std::size_t i = 0; i < mesh.corners.size(); i += 3) {
            const auto at = [&](std::size_t k) { return mesh.vertices[mesh.corners[i + k]].at; };
            volume += glm::dot(at(0), glm::cross(at(1), at(2))) / 6;
        }
        EXPECT_NEAR(volume / ellipsoid, 1, detail == Detail::near ? 0.03 : 0.3);
    }
}

TEST(Figure, AMistakeIsNamedWithItsLine) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"(<colour name="blue" rgb="#12345g"/>)", "six hexadecimal digits"},
        {R"(<ball joint="hed" colour="red" at="0 0 0" radius="1"/>)", "did you mean head?"},
        {R"(<ball joint="head" colour="rde" at="0 0 0" radius="1"/>)", "red"},
        {R"(<ball joint="head" colour="red" at="0 0" radius="1"/>)", "expected 3 numbers"},
        {R"(<ball joint="head" colour="red" at="0 0 nan" radius="1"/>)", "expected 3 numbers"},
        {R"(<tube joint="head" colour="red"><ring at="0 0 0" radius="1"/></tube>)", "two <ring>s"},
        {R"(<model joint="head" file="head.obj"/>)", "head.obj"},
        {R"(<model joint="ear" file="ear.obj"/>)", ".left or .right"},
        {R"(<clip name="galop"/>)", "did you mean gallop?"},
        {R"(<clip name="lie"/><clip name="lie"/>)", "one clip of each name"},
        {R"(<clip name="lie" like="graze"/>)", "from further up"},
        {R"(<clip name="walk" speed="1" stride="1" footfalls="0"/>)", "expected 2 numbers"},
        {R"(<clip name="walk" speed="2" stride="1" footfalls="0 0.5"/><clip name="trot" speed="1" stride="1"/>)",
         "faster than the one before"},
        {R"(<clip name="lie"><keys joint="head" at="0.5 0.2" yaw="1 2"/></clip>)", "rising phases"},
        {R"(<clip name="lie"><keys joint="head" pich="1"/></clip>)", "did you mean pitch?"},
    };
    for (const auto& mistake : cases) {
        EXPECT_THAT(input_error_of([&] { biped_with(mistake.first); }),
                    AllOf(StartsWith("biped.xml:7: "), HasSubstr(mistake.second)));
    }
}

TEST(Figure, AnUnknownNameListsTheShippedOnes) {
    Sources sources;
    EXPECT_THAT(input_error_of([&] { load_figure(sources, "shep", {"ewe.xml", 2}); }),
                AllOf(StartsWith("ewe.xml:2: "), HasSubstr("did you mean sheep?")));
}

constexpr auto stilt_geom = R"(; one leg, y up
geom-info 3 2
root-joint - 0 1 0
joint 0  0.2 -0.1 0   ; the hip
joint 1  0   -0.4 0
part 2  0 -0.2 0.1  ./parts/shin.obj  SHIN
)";

Figure stilt(const std::string& geom, const std::string& frames) {
    Sources sources({{"zoo/stilt.geom", geom},
                     {"zoo/stilt.frame", frames},
                     {"zoo/parts/shin.obj", "v 0 0 0\n"}});
    return load_figure(sources, "zoo/stilt.geom", {});
}

TEST(ThesisFigure, JointsAreRelativeWithYUpAndFramesAreJoinedByLines) {
    const Figure figure =
        stilt(stilt_geom, "frame 1 1 0\r\nframe 3 1 -90 ; forward\r\nframe 4 1 -45\r\n");
    EXPECT_THAT(figure.joints[2].at, IsAt(0, 0.2, 0.5));
    EXPECT_THAT(figure.models.at(0).at, IsAt(0.1, 0.2, 0.3));
    EXPECT_THAT(pose_of(figure, Move::walk, 0.5F).global[2].translation, IsAt(0.4, 0.2, 0.9));
    EXPECT_NEAR(glm::degrees(value_at(figure.clip(Move::walk).tracks.at(0), 0.125F)), -22.5, 1e-3);
}

TEST(ThesisFigure, EveryFileThatItNeedsIsKept) {
    const Scratch scratch;
    scratch.write("stilt.frame", "");
    scratch.write("shin.obj", "mtllib bone.mtl\n");
    scratch.write("bone.mtl", "newmtl bone\n");
    const std::string geom =
        scratch.write("stilt.geom", "root-joint - 0 0 0\npart 0 0 0 0 shin.obj\n");
    Sources disk;
    load_figure(disk, geom, {});
    EXPECT_EQ(disk.files().size(), 4);
    Sources kept(disk.files());
    EXPECT_THAT(load_figure(kept, geom, {}).models.at(0).materials, HasSubstr("newmtl bone"));
}

TEST(ThesisFigure, AFaceWithNoSuchVertexIsNamedWithItsLine) {
    Sources sources({{"a.geom", "root-joint - 0 0 0\npart 0 0 0 0 a.obj"},
                     {"a.obj", "v 0 0 0\nv 1 0 0\nf 1/1 -1 3//1\n"}});
    EXPECT_EQ(input_error_of([&] { load_figure(sources, "a.geom", {}); }),
              R"(a.obj:3: "3//1": expected one of the 2 vertices so far)");
}

TEST(ThesisFigure, AMistakeIsNamedWithItsLine) {
    const std::string geom = stilt_geom;
    const auto error = [](const std::string& joints, const std::string& frames) {
        return input_error_of([&] { stilt(joints, frames); });
    };
    EXPECT_THAT(error(geom + "joint 3 0 0 0", ""),
                AllOf(HasSubstr("geom:7: "), HasSubstr("0 to 2")));
    EXPECT_THAT(error(geom + "jiont 0 0 0 0", ""), HasSubstr("did you mean joint?"));
    EXPECT_THAT(error(geom + "joint 0 0 0", ""), HasSubstr("expected joint PARENT X Y Z"));
    EXPECT_THAT(error(geom + "part 0 0 0 0 gone.ac X", ""),
                AllOf(HasSubstr("geom:7: "), HasSubstr("gone.ac")));
    EXPECT_THAT(error("joint 0 0 0 0", ""), HasSubstr("root-joint first"));
    EXPECT_THAT(error("", ""), HasSubstr("at least one part"));
    EXPECT_THAT(error(geom, "\nframe 1 1 steep"),
                AllOf(HasSubstr("frame:2: "), HasSubstr("steep")));
}

}  // namespace
}  // namespace skittish::test
