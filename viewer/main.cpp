// skittish-view: the viewer's command line.
#include <fmt/core.h>

#include "common/file_kinds.hpp"
#include "common/limits.hpp"
#include "common/os/command_line.hpp"
#include "common/os/output_file.hpp"
#include "viewer/options.hpp"

namespace skittish::viewer {
namespace {

constexpr double least_side_px = 64;
constexpr double most_side_px = 8192;

/// Two numbers with `between` between them, each from `low` to `high`.
std::optional<Vec2> pair_in(std::string_view text, char between, double low, double high) {
    const std::size_t split = text.find(between);
    if (split == std::string_view::npos) return std::nullopt;
    const auto first = parse_number(text.substr(0, split));
    const auto second = parse_number(text.substr(split + 1));
    if (!first || !second || std::min(*first, *second) < low || std::max(*first, *second) > high)
        return std::nullopt;
    return Vec2{static_cast<float>(*first), static_cast<float>(*second)};
}

std::size_t word_in(const std::string& option, const std::string& word,
                    std::span<const std::string_view> known) {
    if (const auto found = index_of(known, word)) return *found;
    throw InputError({option + " " + excerpt(word)}, expected_one_of(word, known));
}

void add_text(CLI::App& app, const std::string& name, const std::string& type,
              const std::string& help, const std::function<void(const std::string&)>& take) {
    app.add_option_function<std::string>(name, take, help)->type_name(type);
}

void add_output(CLI::App& app, Options& options) {
    add_text(app, "--screenshot", "F.png", "Write one picture, with no window",
             [&](const auto& path) {
                 if (!has_extension(path, ".png"))
                     throw InputError({"--screenshot " + excerpt(path)},
                                      "expected a name that ends in .png");
                 options.screenshot = path;
             });
    add_text(app, "--video", "F.mp4|F.gif", "Write a video with ffmpeg, with no window",
             [&](const auto& path) {
                 if (!has_extension(path, ".mp4") && !has_extension(path, ".gif"))
                     throw InputError({"--video " + excerpt(path)},
                                      "expected a name that ends in .mp4 or .gif");
                 options.video = path;
             });
    app.add_flag("--force", options.force, "Overwrite the picture or the video if it exists");
    add_text(
        app, "--size", "WxH", "Of the window or the picture (1280x720)", [&](const auto& text) {
            const auto size = pair_in(lower_case(text), 'x', least_side_px, most_side_px);
            if (!size || std::trunc(size->x) != size->x || std::trunc(size->y) != size->y) {
                throw InputError({"--size " + excerpt(text)},
                                 fmt::format("expected WIDTHxHEIGHT, each from {} to {} pixels",
                                             least_side_px, most_side_px));
            }
            options.size = {static_cast<int>(size->x), static_cast<int>(size->y)};
        });
    add_number(app, "--at", options.at_s, 0, limits::duration_s,
               "The simulated second to start at (0, or a live world's present)")
        ->type_name("S");
    add_number(app, "--until", options.until_s, 0, limits::duration_s,
               "The simulated second at which a video stops (the end)")
        ->type_name("S")
        ->needs("--video");
    add_number(app, "--speed", options.speed, 0.001, 1e6, "Simulated seconds to a second shown (1)")
        ->type_name("X");
    add_number(app, "--fps", options.frames_per_s, 1, 240, "A video's frames a second (30)")
        ->type_name("N");
    add_count(app, "--time-frames", options.timed_frames, 1, 1'000'000,
              "Draw this many frames with no window, and print how long one takes");
    app.get_option("--time-frames")->excludes("--screenshot", "--video");
    app.add_flag("--paused", options.paused, "Open the window with its clock stopped")
        ->excludes("--screenshot", "--video", "--time-frames");
}

void add_choices(CLI::App& app, ViewSettings& view_settings) {
    add_text(app, "--overlays", "A,B|none", "Of " + one_of(overlay_names) + " (fear)",
             [&](const auto& text) {
                 view_settings.overlays = {};
                 std::istringstream words(text == "none" ? "" : text);
                 for (std::string word; std::getline(words, word, ',');)
                     view_settings.overlays.at(word_in("--overlays", word, overlay_names)) = true;
             });
    add_text(app, "--colour", "family|GENE",
             "Colour the animals that breed, in place of their fear",
             [&](const auto& word) { view_settings.colouring = word; });
    add_text(app, "--camera", "NAME", one_of(camera_mode_names) + " (orbit)",
             [&](const auto& word) {
                 view_settings.camera_mode =
                     static_cast<CameraMode>(word_in("--camera", word, camera_mode_names));
             });
    add_text(app, "--animal", "ID", "The one to follow, look through or inspect",
             [&](const auto& id) {
                 view_settings.animal = count_in("--animal", id, 0, limits::animals - 1);
             });
    app.add_flag("--inspect", view_settings.inspector, "Show that animal's brain");
    app.add_flag("--map,!--no-map", view_settings.overview,
                 "Show the field's map, the herd's plot and markers for predators (in a window)");
    app.add_flag("--stereo", view_settings.stereo,
                 "Draw for the left and right eyes, side by side");
    app.add_flag_callback(
        "--bare", [&] { view_settings.panels = false; }, "Leave out all text and panels");
}

void add_framing(CLI::App& app, Framing& framing) {
    add_text(app, "--place", "X,Y", "What to orbit, or where to stand (by the herd)",
             [&](const auto& text) {
                 framing.place = pair_in(text, ',', -limits::reach_m, limits::reach_m);
                 if (!framing.place)
                     throw InputError({"--place " + excerpt(text)},
                                      "expected metres east and north, such as 20,-5");
             });
    add_number(app, "--distance", framing.distance_m, 1, 30'000,
               "Metres from the camera to its subject (to suit the herd)")
        ->type_name("M");
    add_number(app, "--bearing", framing.bearing_degrees, -360, 360,
               "The compass bearing to look along (0)")
        ->type_name("DEGREES");
    add_number(app, "--pitch", framing.pitch_degrees, 0, 90, "How far to look down (15)")
        ->type_name("DEGREES");
}

int run(int argc, char** argv) {
    Options options;
    CLI::App app("Shows a live world or a recording, in a window or as a picture or a video.",
                 "skittish view");
    app.footer(
        "Example: skittish view meadow.herd --at 24 --overlays scent,fear --screenshot alarm.png");
    app.add_option("source", options.source, "A recording, or the HOST:PORT where a world listens")
        ->type_name("")
        ->required();
    add_output(app, options);
    add_choices(app, options.view_settings);
    add_framing(app, options.framing);
    add_number(app, "--wait", options.wait_s, 0, 1e9,
               "Seconds to wait for a world that is not there yet (60)")
        ->type_name("S");
    add_key_file(app, options.key_file);
    app.add_flag("--own-run", options.own_run)->group("");  // for `run --view`, so not in the help
    if (const auto status = parse_command_line(app, argc, argv)) return *status;
    refuse_xml(options.source, "a recording or a world's HOST:PORT");
    if (options.until_s && *options.until_s <= options.at_s.value_or(0))
        throw InputError({"--until"}, "expected a time after --at");
    if (app.count("--map") == 0) options.view_settings.overview = options.needs_window();

    catch_interrupts();
    options.needs_window() ? watch(options) : capture(options);
    return exit_done;
}

}  // namespace
}  // namespace skittish::viewer

int main(int argc, char** argv) {
    return skittish::guarded_main([&] { return skittish::viewer::run(argc, argv); });
}
