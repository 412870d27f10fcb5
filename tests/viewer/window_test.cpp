#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "server/replay.hpp"
#include "tests/viewer/display.hpp"

namespace skittish::test {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

/// One sheep, which stands still facing east and is slow to forget a fright.
constexpr auto pen = R"(<scenario name="pen" duration="200">
  <field width="44" depth="20"/>
  <rules grazing="off"/>
  <gate name="north" x1="-2" y1="9" x2="2" y2="9"/>
  <animal species="sheep" x="0" y="0" heading="0"/>
  <event at="0" set="sheep.fear.fall" value="600"/>
</scenario>)";

class Window : public OnADisplay {
  protected:
    Window() : OnADisplay("640x480") {}

    Process start_world(const Words& options = {}) {
        Words words{"skittish", "run", scenario, "--brains", "inline", "--speed", "1", "--json"};
        words.insert(words.end(), options.begin(), options.end());
        return Process(words);
    }
    /// From straight above, with the field's centre at (320, 240) and 12.5 pixels to the metre.
    Process start_viewer(const std::string& source, const Words& options = {"--bare"}) {
        Words words{"skittish", "view",       source, "--size",  "640x480", "--place",
                    "0,0",      "--distance", "50",   "--pitch", "90"};
        words.insert(words.end(), options.begin(), options.end());
        return Process(words, {"DISPLAY=" + display});
    }

    std::string scenario = scratch.write("pen.xml", pen);
    std::string recording = scratch.path("pen.herd");
};

std::vector<std::string> kinds_of_input(const Recording& recording) {
    std::vector<std::string> kinds;
    for (const Input& input : recording.inputs(0, ~Tick{0})) kinds.push_back(input.kind);
    return kinds;
}

TEST_F(Window, DraggingAWolfFrightensThePickedSheepAndTheRecordingReplays) {
    Process world = start_world({"--out", recording});
    Process viewer = start_viewer(world.address());
    ASSERT_TRUE(gets_title("pen")) << viewer.err();

    xdotool({"mousemove", "320", "240", "click", "1"});
    ASSERT_TRUE(gets_title("pen, sheep 0"));
    xdotool({"mousemove", "570", "240", "key", "p"});
    ASSERT_TRUE(eventually([&] {
        xdotool({"click", "1"});
        return has_title("pen, wolf 1");
    }));
    EXPECT_EQ(look().count(is_frightened), 0);

    xdotool(
        {"mousedown", "1", "mousemove", "480", "240", "mousemove", "370", "240", "mouseup", "1"});
    EXPECT_TRUE(eventually([&] { return look().count(is_frightened) > 15; }));
    xdotool({"key", "q"});
    EXPECT_EQ(viewer.finish().status, 0);
    world.signal(SIGINT);
    const auto result = nlohmann::json::parse(world.finish().out);

    const Recording taken(recording);
    EXPECT_THAT(kinds_of_input(taken), testing::IsSupersetOf({"place", "drag", "release"}));
    Replay replay(taken, Replay::Start::beginning);
    const World& again = replay.at(result["ticks"]);
    EXPECT_EQ(again.hash(), result["hash"].get<std::string>());
    EXPECT_GT(again.at(col::emotions, 0, fear_row), 0.4F);
    EXPECT_LT(again.at(col::position, 1).x, 15);
}

TEST_F(Window, TheConsoleChangesTheWorldAndAWalkerLeavesWithTheWindow) {
    const Process world = start_world({"--out", recording});
    Process viewer = start_viewer(world.address(), {});
    ASSERT_TRUE(gets_title("pen")) << viewer.err();
    const auto has_recorded = [&](const std::string& kind, int times = 1) {
        return eventually([&] {
            return std::ranges::count(kinds_of_input(Recording(recording)), kind) >= times;
        });
    };

    xdotool({"mousemove", "60", "97", "click", "1"});  // opens "World"
    xdotool({"mousemove", "400", "300", "key", "t", "keydown", "w"});
    EXPECT_TRUE(has_recorded("drag"));
    xdotool({"keyup", "w", "key", "c", "key", "x", "key", "y", "key", "b"});
    EXPECT_TRUE(has_recorded("deed"));
    // The tally has gained a line for the walker, which has moved the console down.
    xdotool({"mousemove", "26", "131", "click", "1"});   // "flocking"
    xdotool({"mousemove", "100", "203", "click", "1"});  // "wind"
    xdotool({"mousemove", "100", "343", "click", "1"});  // "fear threshold"
    xdotool({"mousemove", "26", "361", "click", "1"});   // the gate
    EXPECT_TRUE(has_recorded("set", 4));
    xdotool({"key", "q"});
    EXPECT_EQ(viewer.finish().status, 0);
    EXPECT_TRUE(has_recorded("remove"));

    const Recording taken(recording);
    Replay replay(taken);
    const World& again = replay.at(taken.last_tick());
    EXPECT_FALSE(again.settings().conditions().rules.flocking);
    EXPECT_FALSE(again.settings().conditions().gates[0].open);
    EXPECT_GT(again.settings().conditions().weather.wind_m_per_s, 5);
    EXPECT_GT(again.settings().brains()[0].find("fear")->parameters.threshold.usual, 1);
    EXPECT_EQ(taken.births().back().animals, (AnimalRange{1, 1, "person"}));
    EXPECT_EQ(again.herd().slot_of(1), no_slot);
}

TEST_F(Window, KeysSetTheClockAndTakeAPlacedWolfAway) {
    const Process world = start_world({"--out", recording});
    const Process viewer = start_viewer(world.address());
    ASSERT_TRUE(gets_title("pen")) << viewer.err();
    const auto press = [&](const std::string& key, const std::string& kind) {
        xdotool({"key", key});
        return eventually([&] {
            const Words kinds = kinds_of_input(Recording(recording));
            return std::ranges::count(kinds, kind) > 0;
        });
    };
    xdotool({"mousemove", "570", "240"});
    ASSERT_TRUE(press("p", "place"));
    ASSERT_TRUE(eventually([&] {
        xdotool({"click", "1"});
        return has_title("pen, wolf 1");
    }));
    EXPECT_TRUE(press("Delete", "remove"));
    EXPECT_TRUE(press("bracketright", "speed"));
    EXPECT_TRUE(press("space", "pause"));
    EXPECT_TRUE(press("period", "step"));
    EXPECT_TRUE(press("space", "play"));
}

TEST_F(Window, TheSwarmMenuSetsAMoodMovesASliderAndDragsTheLeader) {
    scenario = scratch.write("hive.xml", R"(<scenario name="hive" duration="200">
        <swarm count="5" leader="stop" mood="normal"/></scenario>)");
    const Process world = start_world({"--out", recording});
    const Process viewer({"skittish", "view", world.address(), "--size", "640x480"},
                         {"DISPLAY=" + display});
    ASSERT_TRUE(gets_title("hive")) << viewer.err();
    // Repeated, since the menu takes a frame or two to open.
    const auto gives = [&](const Words& gesture, std::string_view order) {
        return eventually([&] {
            xdotool(gesture);
            return std::ranges::any_of(
                Recording(recording).inputs(0, 1'000'000),
                [&](const Input& input) { return input.text.starts_with(order); });
        });
    };
    xdotool({"mousemove", "70", "131", "click", "1"});
    EXPECT_TRUE(gives({"mousemove", "26", "167", "click", "1"}, "swarm.mood=happy"));
    EXPECT_TRUE(gives({"mousemove", "90", "257", "click", "1"}, "swarm.following=7"));
    EXPECT_TRUE(gives({"sleep", "0.1"}, "swarm.separation=1")) << "the other weights make way";
    EXPECT_TRUE(gives({"mousemove", "320", "192", "mousedown", "1", "sleep", "0.5", "mousemove",
                       "450", "192", "sleep", "0.5", "mouseup", "1"},
                      "swarm.leader=3."));
}

TEST_F(Window, ViewersThatAreStoppedOrKilledChangeNothing) {
    Process world = start_world();
    const Process stopped = start_viewer(world.address(), {"--animal", "0", "--inspect"});
    ASSERT_TRUE(gets_title("pen, sheep 0"));
    stopped.signal(SIGSTOP);
    Process killed = start_viewer(world.address(), {"--overlays", "scent"});
    ASSERT_TRUE(gets_title("pen"));
    killed.signal(SIGKILL);
    killed.finish();

    const Process hurrying = start_viewer(world.address(), {"--speed", "1000"});
    const Outcome watched = world.finish();
    ASSERT_EQ(watched.status, 0) << watched.err;
    const Outcome unwatched = skittish({"run", scenario, "--brains", "inline", "--json"});
    EXPECT_EQ(nlohmann::json::parse(watched.out)["hash"],
              nlohmann::json::parse(unwatched.out)["hash"]);
}

TEST_F(Window, AViewerThatLosesItsWorldSaysSoAndFindsTheNext) {
    Process first = start_world();
    const std::string address = first.address();
    const Process viewer = start_viewer(address);
    ASSERT_TRUE(gets_title("pen")) << viewer.err();
    const auto shows_banner = [&] {
        return look().count([](Pixel p) { return p.red + p.green + p.blue < 130; }) > 5'000;
    };
    EXPECT_FALSE(shows_banner());

    first.signal(SIGKILL);
    first.finish();
    EXPECT_THAT(viewer.await("lost the world"), HasSubstr(address));
    EXPECT_TRUE(eventually(shows_banner));

    const Process second = start_world({"--listen", address, "--set", "scenario.name=fold"});
    EXPECT_THAT(viewer.await("found the world"), HasSubstr(address));
    EXPECT_TRUE(gets_title("fold"));
    EXPECT_TRUE(eventually([&] { return !shows_banner(); }));
}

TEST_F(Window, TheMarkerOfAnUnseenWolfCanBeClickedAndDraggedAndTheCameraFollowsOn) {
    scenario = scratch.write("far.xml", R"(<scenario name="far" duration="600">
        <field width="400" depth="400"/> <herd count="5" radius="3"/>
        <animal species="wolf"><waypoint x="-60" y="0"/></animal></scenario>)");
    const Process world = start_world({"--out", recording, "--paused"});
    const Process viewer(
        {"skittish", "view", world.address(), "--size", "640x480", "--pitch", "90", "--speed", "4"},
        {"DISPLAY=" + display});
    ASSERT_TRUE(gets_title("far")) << viewer.err();
    const auto is_marked = [&] {
        const Photograph screen = look();
        return screen.count_where([&](int x, int y) {
            return x < 120 && std::abs(y - 240) < 30 && screen.at(x, y) == Pixel{0xE6, 0x9F, 0};
        }) > 500;
    };
    EXPECT_TRUE(eventually(is_marked));
    xdotool({"mousemove", "400", "400", "key", "m"});
    EXPECT_TRUE(eventually([&] { return !is_marked(); }));
    xdotool({"key", "m", "mousemove", "40", "240", "click", "1"});
    EXPECT_TRUE(gets_title("far, wolf 5"));
    xdotool({"key", "Escape"});
    ASSERT_TRUE(eventually(is_marked));

    xdotool(
        {"mousedown", "1", "mousemove", "150", "240", "mousemove", "280", "240", "mouseup", "1"});
    // The world is still paused, so only a ring shows where the wolf will go.
    EXPECT_TRUE(eventually([&] {
        const Photograph screen = look();
        return screen.count_where([&](int x, int y) {
            return std::hypot(x - 280, y - 240) < 20 && screen.at(x, y) == Pixel{0xE6, 0x9F, 0};
        }) > 80;
    }));
    xdotool({"mousemove", "300", "200", "key", "p", "key", "space"});
    ASSERT_TRUE(eventually([&] {
        const Words kinds = kinds_of_input(Recording(recording));
        return std::ranges::count(kinds, "drag") > 0 && std::ranges::count(kinds, "place") > 0;
    }));
    // The herd runs far out of where the picture was.
    ASSERT_TRUE(eventually([&] {
        Recording taken(recording);
        const Frame& frame = taken.frame_at(taken.last_tick());
        return std::hypot(frame[Frame::Column::x][0], frame[Frame::Column::y][0]) > 25'000;
    }));
    xdotool({"key", "space", "key", "h"});
    EXPECT_TRUE(eventually([&] {
        const Photograph screen = look();
        const auto is_panel = [](Pixel p) { return p.red + p.green + p.blue < 130; };
        return screen.count(is_panel) < 5'000 && screen.count(is_frightened) > 15;
    }));
}

TEST_F(Window, OnlyARecordingsTimelineHasAKnob) {
    const auto knob_pixels = [&] {
        const Photograph screen = look();
        return screen.count_where(
            [&](int x, int y) { return y > 440 && screen.at(x, y) == Pixel{255, 255, 255}; });
    };
    const auto is_drawn = [&] { return look().count(is_grass) > 100'000; };
    {
        const Process world = start_world({"--paused"});
        const Process viewer = start_viewer(world.address(), {});
        ASSERT_TRUE(eventually(is_drawn));
        EXPECT_EQ(knob_pixels(), 0);
    }
    ASSERT_EQ(skittish({"run", scenario, "--brains", "inline", "--out", recording}).status, 0);
    const Process viewer = start_viewer(recording, {"--paused", "--at", "100"});
    EXPECT_TRUE(eventually([&] { return knob_pixels() > 30; }));
}

TEST_F(Window, TheTimelineScrubsARecordingBothWays) {
    const std::string late_wolf = scratch.write("late.xml", R"(<scenario name="late" duration="200">
        <field width="20" depth="20"/> <rules grazing="off"/> <animal heading="0"/>
        <animal species="wolf"><waypoint t="100" x="60"/><waypoint t="101" x="2"/></animal>
        <event at="0" set="sheep.fear.fall" value="600"/></scenario>)");
    ASSERT_EQ(skittish({"run", late_wolf, "--brains", "inline", "--out", recording}).status, 0);
    const Process viewer = start_viewer(recording, {"--speed", "0.01"});
    ASSERT_TRUE(gets_title("late")) << viewer.err();
    const auto afraid = [&] {
        const Photograph screen = look();
        // To the right of the legend, which has the same colour.
        return screen.count_where(
                   [&](int x, int y) { return x > 180 && is_frightened(screen.at(x, y)); }) > 15;
    };
    EXPECT_FALSE(afraid());
    xdotool({"mousemove", "520", "455", "click", "1"});
    EXPECT_TRUE(eventually(afraid));
    xdotool({"key", "Home"});
    EXPECT_TRUE(eventually([&] { return !afraid(); }));
}

}  // namespace
}  // namespace skittish::test
