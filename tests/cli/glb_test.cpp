#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "common/recording/recording.hpp"
#include "figure/glb/curve.hpp"
#include "figure/model.hpp"
#include "tests/support/process.hpp"
#include "tests/support/textured_model.hpp"

namespace skittish::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

/// Reads a .glb by Khronos's specification alone.
class Glb {
  public:
    explicit Glb(const std::string& path) : bytes_(read_file(path)) {
        ByteReader in(bytes_of(bytes_));
        EXPECT_EQ(text_of(in.take(4)), "glTF");
        EXPECT_EQ(in.get<std::uint32_t>(), 2);
        EXPECT_EQ(in.get<std::uint32_t>(), bytes_.size());
        const auto chunk = [&] {
            const auto size = in.get<std::uint32_t>();
            in.take(4);
            return in.take(size);
        };
        tree = json::parse(text_of(chunk()));
        binary_ = chunk();
    }

    [[nodiscard]] std::size_t node(const std::string& name) const {
        for (std::size_t i = 0; i < tree["nodes"].size(); ++i)
            if (tree["nodes"][i]["name"] == name) return i;
        throw std::runtime_error("no node is called " + name);
    }

    /// `part` is "input" for the times or "output" for the values. Empty if it is not animated.
    [[nodiscard]] std::vector<float> keys(std::size_t node, const std::string& path,
                                          const char* part) const {
        const json& animation = tree["animations"][0];
        for (const json& channel : animation["channels"]) {
            if (channel["target"] != json{{"node", node}, {"path", path}}) continue;
            const json& accessor =
                tree["accessors"]
                    [animation["samplers"][channel["sampler"].get<int>()][part].get<int>()];
            const json& view = tree["bufferViews"][accessor["bufferView"].get<int>()];
            const std::map<std::string, std::size_t> widths{
                {"SCALAR", 1}, {"VEC3", 3}, {"VEC4", 4}};
            std::vector<float> values(accessor["count"].get<std::size_t>() *
                                      widths.at(accessor["type"]));
            ByteReader(
                binary_.subspan(view.value("byteOffset", 0) + accessor.value("byteOffset", 0)))
                .get_all(std::span(values));
            return values;
        }
        return {};
    }

    json tree;

  private:
    std::string bytes_;
    ByteView binary_;
};

class GlbExport : public testing::Test {
  protected:
    Outcome export_of(const std::string& body, const std::string& seconds) {
        const std::string scenario =
            scratch.write("field.xml", "<scenario>" + body + "</scenario>");
        const Outcome run =
            skittish({"run", scenario, "--brains", "inline", "--duration", seconds, "--out", herd});
        EXPECT_EQ(run.status, 0) << run.err;
        return skittish({"export", herd, glb}, {"DISPLAY"});
    }

    Scratch scratch;
    std::string herd = scratch.path("run.herd");
    std::string glb = scratch.path("run.glb");
};

constexpr auto chase = R"(<field relief="4"/><herd species="sheep" count="3" radius="3"/>
    <animal species="deer" x="4" y="0"/>
    <animal species="wolf"><waypoint t="0" x="-12" y="3"/><waypoint t="4" x="0" y="6"/></animal>)";

constexpr auto landmarks = R"(<water x="20" y="20" radius="4"/><rock x="-20" y="20" radius="2"/>
    <tree x="-20" y="-20"/><wall x1="15" y1="-20" x2="25" y2="-20"/>)";

TEST_F(GlbExport, EveryAnimalEndsWhereItWasRecordedAndItsLegsMove) {
    ASSERT_EQ(export_of(chase, "4").status, 0);
    const Glb file(glb);
    EXPECT_EQ(file.tree["meshes"].size(), 5);  // the ground, its fence, and one for each species
    ASSERT_EQ(file.tree["skins"].size(), 5);
    Recording recording(herd);
    const Frame& last = recording.frame_at(recording.last_tick());
    for (std::size_t id = 0; id < 5; ++id) {
        const json& skin = file.tree["skins"][id];
        const std::size_t animal = file.node(skin["name"]);
        EXPECT_FLOAT_EQ(file.keys(animal, "translation", "input").back(), 4);
        const std::vector<float> path = file.keys(animal, "translation", "output");
        EXPECT_NEAR(path.end()[-3], last[Frame::Column::x][id] / 1000.0, 1e-3);
        EXPECT_NEAR(path.end()[-2], last[Frame::Column::z][id] / 1000.0, 1e-3);
        EXPECT_NEAR(path.end()[-1], -last[Frame::Column::y][id] / 1000.0, 1e-3);
        int busy_knees = 0;
        for (const std::size_t joint : skin["joints"]) {
            const std::string name = file.tree["nodes"][joint]["name"];
            if (name.find("knee") != std::string::npos &&
                file.keys(joint, "rotation", "input").size() > 30)
                ++busy_knees;
        }
        EXPECT_EQ(busy_knees, 4) << id;
    }
}

TEST_F(GlbExport, PassesKhronossValidator) {
    if (Process({"sh", "-c", "node -e \"require('gltf-validator')\""}).finish().status != 0)
        GTEST_SKIP() << "needs node, with the npm package gltf-validator on NODE_PATH";
    if (!figure::can_import_models())
        GTEST_SKIP() << "needs skittish-mesh, which is built with the viewer";
    write_textured_tile(scratch);
    ASSERT_EQ(
        export_of(
            std::string(chase) + landmarks +
                R"(<animal species="tile.xml" y="9"/><scenery model="tile.obj" heading="30"/>)",
            "4")
            .status,
        0);
    const Outcome outcome = Process({"node", "-e", R"(
        const bytes = new Uint8Array(require('fs').readFileSync(process.argv[1]));
        require('gltf-validator').validateBytes(bytes).then(r => console.log(JSON.stringify(r))))",
                                     glb})
                                .finish();
    const json report = json::parse(outcome.out);
    EXPECT_EQ(report["issues"]["messages"], json::array());
    EXPECT_EQ(report["info"]["animationCount"], 1);
    const Glb file(glb);
    for (const std::string name : {"tile", "tile 5 body"}) {
        const json& faces =
            file.tree["meshes"][file.tree["nodes"][file.node(name)]["mesh"].get<int>()]
                     ["primitives"][0];
        EXPECT_TRUE(
            file.tree["materials"][faces["material"].get<int>()]["pbrMetallicRoughness"].contains(
                "baseColorTexture"));
    }
}

TEST_F(GlbExport, HoldsTheWaterRocksWallsAndTreesWhereTheyAre) {
    ASSERT_EQ(export_of(landmarks, "1").status, 0);
    const Glb file(glb);
    for (const auto& [name, east, north] : {std::tuple{"water", 20, 20},
                                            {"rocks", -20, 20},
                                            {"trees", -20, -20},
                                            {"walls", 20, -20}}) {
        const json& faces =
            file.tree["meshes"][file.tree["nodes"][file.node(name)]["mesh"].get<int>()]
                     ["primitives"][0];
        const json& places = file.tree["accessors"][faces["attributes"]["POSITION"].get<int>()];
        const auto middle = [&](int axis) {
            return (places["min"][axis].get<double>() + places["max"][axis].get<double>()) / 2;
        };
        EXPECT_NEAR(middle(0), east, 0.7) << name;
        EXPECT_NEAR(middle(2), -north, 0.7) << name;
        if (east == 20 && north == 20) {
            EXPECT_NEAR(places["max"][0], 24, 0.01);
        }
    }
}

TEST_F(GlbExport, ANameStaysText) {
    scratch.write("odd.xml", R"(<species name="&quot;Æ\ &lt;b&gt;},{" figure="chick"/>)");
    ASSERT_EQ(export_of(R"(<animal species="odd.xml"/>)", "1").status, 0);
    EXPECT_EQ(Glb(glb).tree["skins"][0]["name"], R"("Æ\ <b>},{ 0)");
}

TEST_F(GlbExport, AnInstantOrAnEmptyFieldHasNoAnimation) {
    ASSERT_EQ(export_of(R"(<animal species="sheep"/>)", "0").status, 0);
    EXPECT_FALSE(Glb(glb).tree.contains("animations"));
    std::filesystem::remove(herd);
    std::filesystem::remove(glb);
    ASSERT_EQ(export_of("", "1").status, 0);
    EXPECT_EQ(Glb(glb).tree["nodes"].size(), 2);  // the ground and its fence
}

TEST_F(GlbExport, TooLargeAHerdIsRefusedAndNothingIsWritten) {
    const Outcome outcome = export_of(R"(<herd species="sheep" count="2000" radius="90"/>)", "0.2");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("too large for a .glb"));
    EXPECT_FALSE(std::filesystem::exists(glb));
}

TEST_F(GlbExport, TooLongARunIsRefusedBeforeItIsAnimatedOrEvenRead) {
    const std::string scenario = scratch.write(
        "field.xml",
        R"(<scenario duration="1500" tick-rate="5"><herd count="400" radius="40"/></scenario>)");
    ASSERT_EQ(skittish({"run", scenario, "--brains", "inline", "--out", herd}).status, 0);
    // Whatever read the whole recording first would complain of this instead.
    Database(herd).run("UPDATE frames SET data = x'00' WHERE tick = 1");
    const Outcome outcome = skittish({"export", herd, glb});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err,
                testing::ContainsRegex("too large for a .glb: only about [0-9]+ s of its 1500 s"));
    EXPECT_FALSE(std::filesystem::exists(glb));
}

TEST(GlbCurve, KeepsFewKeysAndStaysWithinItsTolerance) {
    const auto wave = [](float t) { return glm::vec4(t < 5 ? std::sin(t) : 2 * t, 1, 0, 0); };
    const auto time_of = [](int i) { return static_cast<float>(i) / 100; };
    figure::glb::Curve curve(0.01F);
    for (int i = 0; i <= 1000; ++i) curve.add(time_of(i), wave(time_of(i)));
    EXPECT_LT(curve.keys().size(), 25);
    auto to = curve.keys().begin() + 1;
    for (int i = 0; i <= 1000; ++i) {
        const float t = time_of(i);
        if (t > to->time_s) ++to;
        const auto from = to - 1;
        const float line =
            std::lerp(from->value.x, to->value.x, (t - from->time_s) / (to->time_s - from->time_s));
        EXPECT_NEAR(line, wave(t).x, 0.0101) << t;
    }
}

}  // namespace
}  // namespace skittish::test
