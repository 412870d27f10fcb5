#include <gmock/gmock.h>
#include <stb_image_write.h>

#include "tests/support/files.hpp"
#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

const Box field{{-50, -50}, {50, 50}};

TEST(Weather, TemperatureFollowsSeasonHourAndAltitude) {
    const auto at = [](double day, double hour, double height_m) {
        return Weather{.start_day = day, .start_hour = hour}.temperature_at(0, height_m);
    };
    EXPECT_EQ(Weather{}.temperature_at(0), 15);
    EXPECT_NEAR(at(196.25, 15, 0), 15 + 8 + 5, 1e-9);
    EXPECT_NEAR(at(13.75, 3, 0), 15 - 8 - 5, 1e-9);
    EXPECT_NEAR(at(105, 9, 1000), 8.5, 1e-9);
    EXPECT_NEAR(Weather{}.temperature_at(6 * 3600), 20, 0.05);
}

TEST(Weather, WindIsNamedForWhereItComesFrom) {
    EXPECT_EQ((Weather{.wind_m_per_s = 2, .wind_from_degrees = 270}.wind()), (Vec2{2, 0}));
    EXPECT_EQ((Weather{.wind_m_per_s = 2, .wind_from_degrees = 0}.wind()), (Vec2{0, -2}));
}

TEST(Grass, IsEatenAndRegrowsUnlessItIsCold) {
    const GrassSettings sward{.regrowth_s = 100};
    Grass grass(field);
    grass.eat(sward, {{{1, 1}, 0.5F}, {{0.5F, 1.5F}, 0.25F}, {{9, 9}, 3}}, {});
    EXPECT_EQ(grass.at(sward, {9, 9}), 0);
    EXPECT_EQ(grass.at(sward, {1, 1}), 0.25F);
    EXPECT_EQ(grass.at(sward, {3, 1}), 1);
    EXPECT_EQ(grass.at(sward, {50, 50}), 1);
    EXPECT_EQ(grass.at(sward, {51, 0}), 0);
    grass.grow(sward, 4, 50);
    EXPECT_EQ(grass.at(sward, {1, 1}), 0.25F);
    grass.grow(sward, 20, 50);
    EXPECT_EQ(grass.at(sward, {1, 1}), 0.75F);
    EXPECT_EQ(grass.at(sward, {9, 9}), 0.5F);
    grass.grow(sward, 20, 5000);
    grass.eat(sward, {{{1, 1}, 0.5F}}, {});
    EXPECT_EQ(grass.at(sward, {1, 1}), 0.5F);
}

TEST(Terrain, HillsAreSmoothStayInTheirRangeAndComeFromTheSeed) {
    const Terrain hills = Terrain::hills(field, 100, 10, 30, 1);
    std::vector<float> heights;
    for (int x = -60; x <= 60; ++x) heights.push_back(hills.height_at({static_cast<float>(x), 7}));
    EXPECT_THAT(heights, testing::Each(testing::AllOf(testing::Ge(100), testing::Le(110))));
    EXPECT_GT(std::ranges::max(heights) - std::ranges::min(heights), 2);
    for (std::size_t i = 1; i < heights.size(); ++i) EXPECT_NEAR(heights[i], heights[i - 1], 0.7);
    EXPECT_NE(Terrain::hills(field, 100, 10, 30, 2).height_at({}), hills.height_at({}));
}

std::string write_png(const Scratch& scratch, int width, const std::vector<std::uint8_t>& grey) {
    std::string path = scratch.path("map.png");
    stbi_write_png(path.c_str(), width, static_cast<int>(grey.size()) / width, 1, grey.data(),
                   width);
    return path;
}

TEST(Terrain, AHeightMapHasNorthUp) {
    const Scratch scratch;
    const auto scenario = scenario_of("<field altitude='5' relief='10' height-map='" +
                                      write_png(scratch, 2, {255, 51, 0, 0}) + "'/>");
    const Terrain& terrain = scenario->land.terrain;
    EXPECT_FLOAT_EQ(terrain.height_at({-100, 100}), 15);
    EXPECT_FLOAT_EQ(terrain.height_at({100, 100}), 7);
    EXPECT_FLOAT_EQ(terrain.height_at({0, 0}), 8);
    EXPECT_FLOAT_EQ(terrain.height_at({0, -500}), 5);

    const std::string cut =
        scratch.write("cut.png", read_file(scratch.path("map.png")).substr(0, 45));
    EXPECT_THAT(input_error_of([&] { scenario_of("<field height-map='" + cut + "'/>"); }),
                testing::HasSubstr("it is damaged"));
}

TEST(Terrain, ATransparentPixelIsRefusedAndAnOpaqueImageReadsAsItsGreys) {
    const Scratch scratch;
    const std::string body = "<field relief='10' height-map='" + scratch.path("map.png") + "'/>";
    std::vector<std::uint8_t> grey_and_opacity{255, 255, 51, 255, 0, 255, 0, 255};
    stbi_write_png(scratch.path("map.png").c_str(), 2, 2, 2, grey_and_opacity.data(), 4);
    EXPECT_FLOAT_EQ(scenario_of(body)->land.terrain.height_at({100, 100}), 2);

    grey_and_opacity[3] = 0;
    stbi_write_png(scratch.path("map.png").c_str(), 2, 2, 2, grey_and_opacity.data(), 4);
    EXPECT_THAT(input_error_of([&] { scenario_of(body); }),
                testing::HasSubstr("the one in column 2 and row 1 is transparent"));
}

// The first release ran these, so recordings may hold them.
TEST(Terrain, WhatARecordingKeptStillOpensThoughItWouldNowBeRefused) {
    const Scratch scratch;
    const std::vector<std::uint8_t> grey_and_opacity{255, 255, 51, 0, 0, 255, 0, 255};
    stbi_write_png(scratch.path("map.png").c_str(), 2, 2, 2, grey_and_opacity.data(), 4);
    Recipe recipe = scenario_of("<herd/>")->recipe;
    recipe.files["map.png"] = read_file(scratch.path("map.png"));
    recipe.files[recipe.scenario] =
        "<scenario name='a&nbsp;b'><field height-map='map.png'/><herd name='" +
        std::string(99, 'a') + "'/></scenario>";
    const auto scenario = load_scenario(recipe);
    EXPECT_EQ(scenario->name, "a&nbsp;b");
    EXPECT_FLOAT_EQ(scenario->land.terrain.height_at({100, 100}), 2);
}

TEST(Terrain, ACliffIsFallenDownAndNeverClimbed) {
    const Scratch scratch;
    std::vector<std::uint8_t> grey(400);
    std::fill_n(grey.begin(), 100, 255);
    std::fill_n(grey.begin() + 200, 100, 255);
    const std::string cliff =
        "<field relief='10' height-map='" + write_png(scratch, 200, grey) + "'/>";

    World above(scenario_of(cliff + "<animal x='-3' heading='180'/>" + wolf_at(-9, 0)));
    float fastest = 0;
    run_for(above, 5, [&] { fastest = std::max(fastest, -above.at(col::vz, 0)); });
    EXPECT_NEAR(fastest, std::sqrt(2 * 9.81 * 10), 0.8);
    EXPECT_EQ(above.at(col::z, 0), 0);

    World below(scenario_of(cliff + "<animal x='3' heading='0'/>" + wolf_at(9, 0)));
    run_for(below, 8, [&] { ASSERT_LT(below.at(col::z, 0), 0.5); });
    EXPECT_GT(std::abs(place_of(below, 0).y), 5) << "it should escape along the foot of the cliff";
}

}  // namespace
}  // namespace skittish::test
