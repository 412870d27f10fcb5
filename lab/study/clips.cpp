#include "lab/study/clips.hpp"

#include <fmt/core.h>

#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "common/os/tool.hpp"
#include "lab/study/design/fingerprint.hpp"
#include "server/run/run_recorder.hpp"

namespace skittish::study {
namespace {

namespace fs = std::filesystem;

constexpr double clip_record_rate_hz = 30;

void stop_if_interrupted() {
    if (interrupted()) throw std::runtime_error("interrupted");
}

void record_condition(const Condition& condition, const std::string& path) {
    World world(condition.scenario);
    RunRecorder taping(world, path, clip_record_rate_hz, false);
    const double end_s = condition.camera.until_s.value_or(condition.camera.from_s);
    while (!world.over() && world.time_s() < end_s + 1 / clip_record_rate_hz) {
        stop_if_interrupted();
        world.step();
        taping.follow(wall_time_s());
    }
    taping.close();
}

void film(const Condition& condition, const fs::path& out) {
    const TemporaryFolder scratch;
    record_condition(condition, scratch.path("run.herd"));
    const Camera& camera = condition.camera;
    // Bare, since a caption or a tint of fear would give the condition away.
    std::vector<std::string> words{program_folder() / "skittish-view",
                                   scratch.path("run.herd"),
                                   "--bare",
                                   "--force",
                                   "--overlays=none",
                                   fmt::format("--at={}", camera.from_s),
                                   (camera.until_s ? "--video=" : "--screenshot=") + out.string()};
    if (camera.until_s) words.push_back(fmt::format("--until={}", *camera.until_s));
    words.insert(words.end(), camera.options.begin(), camera.options.end());
    const ToolResult result = run_tool(words);
    if (result.end == ToolResult::End::succeeded) return;
    stop_if_interrupted();
    throw std::runtime_error(
        condition.where.say("cannot film this: " + (result.end == ToolResult::End::not_installed
                                                        ? words.front() + " is not installed"
                                                        : result.last_error)));
}

/// H.264, which every browser plays, and without the title and tags, which may name the condition.
void transcode(const Condition& condition, const fs::path& out) {
    std::vector<std::string> words{"ffmpeg", "-nostdin", "-y", "-loglevel", "error"};
    const auto add = [&](std::string option, std::string value) {
        words.insert(words.end(), {std::move(option), std::move(value)});
    };
    add("-protocol_whitelist", "file");
    add("-i", "file:" + condition.video);
    add("-map", "0:v:0");
    add("-map", "0:a:0?");
    add("-map_metadata", "-1");
    add("-map_chapters", "-1");
    add("-vf", "crop=trunc(iw/2)*2:trunc(ih/2)*2");
    add("-pix_fmt", "yuv420p");
    add("-crf", "20");
    add("-movflags", "+faststart");
    words.push_back("file:" + out.string());
    const ToolResult result = run_tool(words);
    if (result.end == ToolResult::End::succeeded) return;
    stop_if_interrupted();
    if (result.end == ToolResult::End::not_installed) {
        throw std::runtime_error(
            "videos need ffmpeg, which is not on the PATH. On Debian: apt install ffmpeg");
    }
    throw InputError(condition.where, fmt::format("ffmpeg could not convert {}: {}",
                                                  condition.video, result.last_error));
}

}  // namespace

std::vector<fs::path> prepare_clips(const Study& study, const fs::path& folder) {
    std::vector<fs::path> clips;
    if (study.kind == Kind::moods) return clips;
    fs::create_directories(folder);
    for (const Condition& condition : study.conditions) {
        const std::string extension = condition.still() ? ".png" : ".mp4";
        clips.push_back(folder / (digest_of(condition) + extension));
        if (fs::exists(clips.back())) continue;
        log::info(fmt::format("{} \"{}\", {} of {}; this is done once",
                              condition.scenario ? "filming" : "converting", condition.name,
                              clips.size(), study.conditions.size()));
        // Both programs leave a shortened video behind when they are interrupted.
        const fs::path draft = folder / ("draft" + extension);
        condition.scenario ? film(condition, draft) : transcode(condition, draft);
        fs::rename(draft, clips.back());
        stop_if_interrupted();
    }
    return clips;
}

}  // namespace skittish::study
