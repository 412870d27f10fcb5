// How animals live on mapped land. The cuts are made here, so these need no GDAL.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

using MadeMaps = std::map<std::string, Cut>;

Line rectangle(float west, float south, float east, float north) {
    return {{west, south}, {east, south}, {east, north}, {west, north}, {west, south}};
}

/// Cells of 1 m over the whole field.
Cut raster_of(float (*value)(Vec2)) {
    Raster raster{{100, 1}, {100, 0, 1}, 201, 201};
    for (int y = -100; y <= 100; ++y) {
        for (int x = -100; x <= 100; ++x)
            raster.values.push_back(value({static_cast<float>(x), static_cast<float>(y)}));
    }
    return {.raster = raster};
}

/// The map called "heights" is the elevation.
std::shared_ptr<const Model> on_land(const MadeMaps& maps, const std::string& body,
                                     const std::vector<Override>& overrides = {}) {
    Warnings warnings;
    return parse_scenario(
        "land.xml",
        fmt::format(
            "<scenario tick-rate='10'><field longitude='10' latitude='50' {}/>{}</scenario>",
            maps.contains("heights") ? "elevation='heights'" : "", body),
        overrides, warnings,
        [&](const CutRequest& request) { return encode(maps.at(request.file)); });
}

/// A sheep stands at x = -6 and faces a wolf at x = 6.
bool sees_the_wolf(const MadeMaps& maps, const std::string& layers,
                   const std::vector<Override>& overrides = {}) {
    World world(on_land(maps, layers + "<animal x='-6' heading='0'/>" + wolf_at(6, 0), overrides));
    world.sense();
    return world.at(col::flight_zone, 0) > 0;
}

TEST(Land, ARidgeHidesAWolfWhereTheScenarioAsks) {
    const MadeMaps ridge{
        {"heights", raster_of([](Vec2 at) { return std::max(2 - std::abs(at.x) / 2, 0.0F); })}};
    EXPECT_FALSE(sees_the_wolf(ridge, ""));
    EXPECT_TRUE(sees_the_wolf(ridge, "", {{"rules.hills-hide", "off"}}));
    EXPECT_TRUE(
        sees_the_wolf({{"heights", raster_of([](Vec2 at) { return 700 + at.x / 3; })}}, ""));
}

TEST(Land, AWoodHidesAWolfInItOrBehindItButASheepCanSeeOutOfOne) {
    const auto wood_from = [](float west, float east, const std::string& more = "") {
        return sees_the_wolf({{"map", {.rings = {rectangle(west, -9, east, 9)}}}},
                             "<layer file='map' as='wood' " + more + "/>");
    };
    EXPECT_FALSE(wood_from(5, 30));
    EXPECT_FALSE(wood_from(-4, 4));
    EXPECT_TRUE(wood_from(7, 30));
    EXPECT_TRUE(wood_from(-30, -4));
    EXPECT_TRUE(wood_from(5, 30, "sight='13'"));
}

TEST(Land, AWolfSeesNoPreyInAWood) {
    for (const auto& [west, prey] : {std::pair(25.0F, no_animal), {35.0F, AnimalId{1}}}) {
        World world(
            on_land({{"map", {.rings = {rectangle(west, -9, 60, 9)}}}},
                    "<layer file='map' as='wood'/><animal species='wolf'/><animal x='30'/>"));
        world.sense();
        EXPECT_EQ(world.at(col::prey, 0), prey);
    }
}

/// A sheep that has made for the east for 20 s, and regains no strength.
World after_a_march(const MadeMaps& maps, const std::string& layers = "") {
    World world(on_land(maps, layers + "<animal x='-80'><goal x='90' speed='2'/></animal>",
                        {{"stamina.recovery", "0"}, {"stamina.drag", "1e-6"}}));
    run_for(world, 20);
    return world;
}

TEST(Land, SlopesAndWoodsSlowAnAnimalAndAClimbTiresIt) {
    const auto speed_in = [](const World& world) { return length(world.at(col::velocity, 0)); };
    const World up = after_a_march({{"heights", raster_of([](Vec2 at) { return at.x / 5; })}});
    const World down = after_a_march({{"heights", raster_of([](Vec2 at) { return -at.x / 5; })}});
    EXPECT_NEAR(speed_in(up), 2 * std::exp(-3.5 * 0.2), 0.01);
    EXPECT_NEAR(speed_in(down), 2 * std::exp(-3.5 * 0.1), 0.01);
    // It weighs 60 kg, and has 25 kJ of strength.
    EXPECT_NEAR(up.at(col::strength, 0), 1 - 60 * 9.81 * (up.at(col::z, 0) + 16) / 25'000, 0.005);
    EXPECT_NEAR(down.at(col::strength, 0), 1, 0.005);
    const MadeMaps wood{{"map", {.rings = {rectangle(-99, -9, 99, 9)}}}};
    EXPECT_NEAR(speed_in(after_a_march(wood, "<layer file='map' as='wood'/>")), 2 * 0.6, 0.01);
}

TEST(Land, ARouteGoesRoundALakeAndRoundACliff) {
    const Line bay{{-10, -40}, {20, -40}, {20, 40},   {-10, 40}, {-10, 30},
                   {10, 30},   {10, -30}, {-10, -30}, {-10, -40}};
    const auto wall_of_rock = [](Vec2 at) {
        return std::abs(at.x) < 2 && std::abs(at.y) < 40 ? 9.0F : 0;
    };
    for (const auto& [maps, layer] :
         {std::pair(MadeMaps{{"map", {.rings = {bay}}}}, "<layer file='map' as='water'/>"),
          {MadeMaps{{"heights", raster_of(wall_of_rock)}}, ""}}) {
        World world(on_land(
            maps, layer + std::string("<animal x='-20'><goal x='40' speed='2'/></animal>")));
        run_for(world, 110,
                [&] { ASSERT_FALSE(world.model().land.barriers.is_closed(place_of(world, 0))); });
        EXPECT_LT(length(place_of(world, 0) - Vec2{40, 0}), 1.5) << layer;
    }
}

TEST(Land, AThirstyAnimalFindsAShoreThatItCanReach) {
    const Cut lake{.rings = {rectangle(-60, 10, 60, 30)}};
    const Cut stream{.lines = {{{-100, 12}, {100, 12}}}};
    // The nearest water is beyond the first fence. The second runs along the water's very edge.
    const Cut bent{
        .rings = {{{-20, -20}, {50, -20}, {50, 20}, {30, 20}, {30, 5}, {-20, 5}, {-20, -20}}}};
    const Cut along{.rings = {rectangle(-20, -20, 50, 10)}};
    for (const auto& [water, fence] : {std::pair(lake, bent), {stream, bent}, {lake, along}}) {
        World world(
            on_land({{"water", water}, {"fence", fence}},
                    "<layer file='water' as='water'/><layer file='fence' as='fence'/><animal/>",
                    {{"thirst.start", "4"}, {"hunger.start", "-4"}}));
        bool drank = false;
        run_for(world, 90,
                [&] { drank = drank || world.at(col::posture, 0) == Posture::drinking; });
        EXPECT_TRUE(drank) << place_of(world, 0).x << ' ' << place_of(world, 0).y;
    }
}

TEST(Land, ManyNearerWatersBeyondTheFenceDoNotKeepAnAnimalFromItsOwn) {
    Cut water{.rings = {rectangle(50, -5, 60, 5)}};
    for (int piece = -10; piece < 10; ++piece) {
        const Vec2 west{3 * static_cast<float>(piece), 14};
        water.lines.push_back({west, west + Vec2{2, 0}});
    }
    World world(on_land({{"water", water}, {"fence", {.rings = {rectangle(-70, -10, 70, 10)}}}},
                        "<layer file='water' as='water'/><layer file='fence' as='fence'/><animal/>",
                        {{"thirst.start", "4"}, {"hunger.start", "-4"}}));
    bool drank = false;
    run_for(world, 90, [&] { drank = drank || world.at(col::posture, 0) == Posture::drinking; });
    EXPECT_TRUE(drank);
}

TEST(Land, AHerdGathersOnTheBetterGrassAndEatsNoneOnBareGround) {
    const MadeMaps maps{{"values", raster_of([](Vec2 at) {
                             return static_cast<int>(at.x + 100) / 10 % 2 == 0 ? 80.0F : 20;
                         })},
                        {"yard", {.rings = {rectangle(-100, 0, 100, 100)}}}};
    World world(
        on_land(maps, R"(<layer file="values" as="grass" high="80"/><layer file="yard" as="bare"/>
        <rules flocking="off"/><herd count="200" width="190" depth="190"/>)"));
    std::map<float, double> eating;
    run_for(world, 120, [&] {
        for (AnimalId id = 0; id < 200 && world.tick() % 10 == 0; ++id) {
            const Vec2 place = place_of(world, id);
            if (world.at(col::chewing, id) > 0 && std::abs(place.y) > 1)
                ++eating[world.at(col::chewing, id)];
            ASSERT_FALSE(place.y > 1 && world.at(col::chewing, id) > 0);
        }
    });
    EXPECT_THAT(eating, testing::ElementsAre(testing::Key(0.25F), testing::Key(1.0F)));
    EXPECT_GT(eating[1], 3 * eating[0.25F]);
}

TEST(Land, AHerdStartsAndStaysInItsPastureUntilTheGateOpens) {
    Line hole = rectangle(-10, -10, 10, 10);
    std::ranges::reverse(hole);
    const MadeMaps maps{{"pasture", {.rings = {rectangle(-30, -30, 30, 30), hole}}},
                        {"lake", {.rings = {rectangle(-28, -28, -12, 0)}}},
                        {"gate", {.lines = {{{30.8F, -3}, {30.4F, 3}}}}}};
    World world(on_land(
        maps, R"(<layer name="pasture" file="pasture" as="fence"/><layer file="lake" as="water"/>
        <layer name="east" file="gate" as="gate" open="off"/><event at="20" set="east.open" value="on"/>
        <herd count="40" inside="pasture"><goal x="70"/></herd>)"));
    const auto strays = [&] {
        return std::ranges::count_if(column_of(world, col::position), [&](Vec2 place) {
            return !Box{}.grown(31).contains(place) || Box{}.grown(10).contains(place) ||
                   world.model().land.lakes->contains(place);
        });
    };
    run_for(world, 20, [&] { ASSERT_EQ(strays(), 0); });
    run_for(world, 150);
    EXPECT_EQ(strays(), 40);
}

TEST(Land, AnAnimalThatIsPutInALakeStartsOnItsShore) {
    const World world(on_land({{"lake", {.rings = {rectangle(-20, -50, 40, 50)}}}},
                              "<layer file='lake' as='water'/><animal/><herd radius='5'/>"));
    EXPECT_LT(length(place_of(world, 0)), 24);
    for (const Vec2 place : column_of(world, col::position))
        EXPECT_FALSE(world.model().land.lakes->contains(place));
}

TEST(Land, WhateverTakesXAndYTakesDegrees) {
    // At 50° N, a thousandth of a degree is 71.70 m to the east and 111.23 m to the north.
    const auto model = on_land({}, R"(<fence longitude1="10.001" latitude1="50" x2="0" y2="0"/>
        <animal longitude="9.9995" latitude="50.0005"><goal longitude="10" latitude="49.9995"/></animal>)");
    EXPECT_NEAR(model->land.barriers.all()[0].a.x, 71.70, 0.01);
    EXPECT_LT(length(model->groups[0].centre - Vec2{-35.85F, 55.615F}), 0.01);
    EXPECT_NEAR(model->groups[0].goals[0].place.y, -55.615, 0.01);
    EXPECT_EQ(on_land({}, "<animal longitude='10' latitude='50'/>", {{"animal.x", "3"}})
                  ->groups[0]
                  .centre,
              (Vec2{3, 0}));
}

TEST(Land, TheStartAndThePlaceSetTheSun) {
    const auto weather_at = [](const std::string& start, const std::string& latitude) {
        return on_land({}, "", {{"scenario.start", start}, {"field.latitude", latitude}})
            ->settings.conditions()
            .weather;
    };
    const Weather north = weather_at("2024-06-21T13:20:00+02:00", "50");
    EXPECT_NEAR(north.start_hour, 12, 1e-6);
    EXPECT_NEAR(north.to_sun(0).up, std::cos((50 - 23.44) * std::numbers::pi / 180), 1e-3);
    EXPECT_EQ(weather_at("2024-06-21 11:20Z", "50").start_day, north.start_day);
    EXPECT_NEAR(weather_at("2024-06-21T09:20:36.0-0200", "50").start_hour, 12.01, 1e-5);
    for (const std::string bad : {"2024-06-21T11:20:61Z", "2024-06-21T11:20:xZ", "2024-06-21"})
        EXPECT_THAT(input_error_of([&] { weather_at(bad, "50"); }),
                    testing::HasSubstr("expected a date"));
    EXPECT_LT(weather_at("2024-06-21T11:20:00Z", "-50").temperature_at(0),
              north.temperature_at(0) - 10);
}

TEST(Land, AMistakeIsNamed) {
    const MadeMaps maps{{"all", {.rings = {rectangle(-100, -100, 100, 100)}}},
                        {"pen", {.rings = {rectangle(0, 0, 4, 4)}}},
                        {"line", {.lines = {{{0, 0}, {9, 9}}}}},
                        {"values", raster_of([](Vec2) { return 250.0F; })}};
    const std::string pen = "<layer name='pen' file='pen' as='fence'/>";
    for (const auto& [body, message] : {
             std::pair(pen + "<herd inside='pem'/>", "did you mean pen?"),
             {pen + "<herd inside='pen' count='200'/>", "about 1"},
             {pen + "<herd inside='pen' x='50'/>", "its own place, x=50.0"},
             {pen + pen, "an earlier layer has this one"},
             {"<layer file='line' as='wood'/>", "only lines"},
             {"<layer name='a' file='line' as='fence'/><herd inside='a'/>", "only lines"},
             {"<layer file='all' as='water'/><herd/>", "no dry ground"},
             {"<layer file='values' as='grass' high='250' pace='0.5'/>", "only the worth"},
             {"<layer file='pen' as='gate'/>", "a line for each gate"},
             {"<layer file='values' as='grass'/>", "go up to 250"},
             {"<layer file='https://localhost/a.tif' as='wood'/>", "expected a local file"},
             {"<animal longitude='50' latitude='10'/>", "are swapped"},
             {"<animal longitude='11' latitude='50'/>", "72 km from its centre"},
             {"<animal longitude='10'/>", "expected a latitude as well"},
             {"<animal x='1' longitude='10' latitude='50'/>", "but not both"},
         })
        EXPECT_THAT(input_error_of([&, text = body] { on_land(maps, text); }),
                    testing::HasSubstr(message));
    EXPECT_THAT(
        input_error_of([] { on_land({}, "", {{"scenario.start", "2024-06-01T06:00:00"}}); }),
        testing::HasSubstr("a time and its zone"));
    EXPECT_THAT(input_error_of([] { scenario_of("<field elevation='dem.tif'/>"); }),
                testing::HasSubstr("`skittish new dem.tif` works them out"));
    EXPECT_THAT(input_error_of([] { shipped("valley", {"field.width=500"}); }),
                testing::HasSubstr("this program reads no maps"));
}

}  // namespace
}  // namespace skittish::test
