#include "viewer/viewer.hpp"

#include <fmt/core.h>

#include <utility>

#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"
#include "viewer/panels/captions.hpp"
#include "viewer/panels/inspector.hpp"
#include "viewer/panels/transport.hpp"
#include "viewer/panels/widgets.hpp"
#include "viewer/scene/scene.hpp"

namespace skittish::viewer {
namespace {

/// Up to this many animals the whole world is cheap enough to fetch just for its grass.
constexpr std::uint32_t most_for_grass = 2'000;
/// The clock time that a window's picture may spend simulating a recording again.
constexpr double interactive_budget_s = 0.012;
constexpr double notice_lasts_s = 5;

}  // namespace

std::unique_ptr<Feed> open_source(const Options& options) {
    auto feed = open_feed(options.source, options.key_file, options.wait_s);
    const Feed::Status status = feed->status();
    for (const auto& [name, time_s] :
         {std::pair("--at", options.at_s), {"--until", options.until_s}}) {
        if (time_s > status.end_s + 1e-6) {
            throw InputError({fmt::format("{} {}", name, time_s.value_or(0))},
                             fmt::format("expected at most {:.10g}, where {} ends", status.end_s,
                                         status.live ? "the run" : "the recording"));
        }
    }
    if (!status.live) feed->seek(options.at_s.value_or(0));
    if (const std::size_t count = feed->species().size(); options.choices.animal >= count) {
        throw InputError({fmt::format("--animal {}", options.choices.animal.value_or(0))},
                         fmt::format("expected an id below {}, the number of animals", count));
    }
    return feed;
}

Viewer::Viewer(const Options& options, Feed& feed)
    : feed_(&feed),
      interactive_(options.needs_window()),
      choices_(options.choices),
      camera_(options.framing),
      hands_(feed, camera_, choices_),
      gui_(options.size.height),
      source_(options.source) {
    adopt_scenario();
}

Viewer::~Viewer() = default;

void Viewer::adopt_scenario() {
    scenario_ = feed_->scenario();
    scene_ = std::make_unique<Scene>(scenario_);
    settings_ = std::make_unique<Settings>(scenario_->settings);
    hands_ = Hands(*feed_, camera_, choices_);
    trails_ = {};
    chronicle_ = {};
}

bool Viewer::needs_detail() const {
    return choices_.shows(Overlay::scent) || choices_.shows(Overlay::zones) ||
           choices_.shows(Overlay::steering) || choices_.shows(Overlay::wind) ||
           choices_.inspector || console_.shows_settings() ||
           scenario_->animals <= most_for_grass || !scenario_->land.gates.empty();
}

Sight Viewer::sight() {
    return {*scenario_,       detail_ ? detail_->settings() : *settings_,
            scene_->ground(), scene_->herd(),
            feed_->species(), moment_,
            feed_->status(),  detail_};
}

/// Some views need an animal: the one in the thick of things will do.
void Viewer::choose_animal(const Sight& sight) {
    if (choices_.animal && !sight.present(*choices_.animal) && interactive_) {
        choices_.animal.reset();
        choices_.inspector = false;
    }
    const bool rides = choices_.mount == Mount::follow || choices_.mount == Mount::eyes;
    if (choices_.animal || !(rides || choices_.inspector)) return;
    for (const AnimalId id : sight.nearest(in_plan(camera_.shot().subject()), 1))
        choices_.animal = id;
}

bool Viewer::observe() {
    if (scenario_ != feed_->scenario()) adopt_scenario();
    const double budget_s = interactive_ ? interactive_budget_s : 1e9;
    detail_ = needs_detail() ? feed_->detail(budget_s) : nullptr;
    // Kept for the pictures that are drawn while a recording is being simulated up to a new time.
    if (detail_ && interactive_) *settings_ = detail_->settings();
    moment_ = feed_->moment();
    scene_->herd().move(moment_, feed_->species());

    const Sight now = sight();
    choose_animal(now);
    trails_.note(now);
    if (choices_.inspector && choices_.animal) {
        if (!now.status.live && !scout_) scout_ = open_feed(source_, "", 0);
        if (scout_)
            chronicle_.look_up(*scout_, *choices_.animal, moment_.time_s, budget_s);
        else if (detail_)
            chronicle_.note(*detail_, *choices_.animal);
    }
    return detail_ != nullptr || !needs_detail();
}

std::string Viewer::news(const Feed::Status& status) {
    if (std::exchange(was_lost_, status.lost) != status.lost) {
        log::warn(status.lost ? fmt::format("lost the world at {}; looking for it", source_)
                              : fmt::format("found the world at {} again", source_));
    }
    if (std::exchange(notice_, status.notice) != status.notice) noticed_s_ = wall_time_s();
    if (status.lost) return "The world has gone silent. Looking for it…";
    if (status.live && status.finished) return "The run has ended.";
    return wall_time_s() < noticed_s_ + notice_lasts_s ? excerpt(notice_, 200) : "";
}

void Viewer::show_panels(const Sight& sight, const Shot& shot) {
    if (const std::string message = news(sight.status); interactive_ && !message.empty())
        show_banner(message);
    const bool hidden = !choices_.shows_panels();
    const float margin = 0.7F * em();
    const AnimalId chosen = choices_.animal.value_or(no_animal);
    const bool inspects = choices_.inspector && sight.present(chosen);
    const float right =
        screen_size().x - margin - (inspects ? inspector_width(screen_size().x) + margin : 0);
    float floor = screen_size().y;
    if (interactive_) {
        press_clock_keys(gui_.keyboard(), *feed_, sight.status, sight.moment);
        if (!hidden) floor = show_transport(*feed_, sight.status, sight.moment, right).low.y;
    }
    if (hidden) return;

    show_name_tags(sight, shot, choices_);
    const float ceiling = show_headline(sight).high.y;
    floor = show_legends(sight, choices_, {margin, floor - margin}, right).low.y;
    if (inspects) show_inspector(sight, chosen, chronicle_);
    if (interactive_)
        console_.show(sight, shot, *feed_, choices_,
                      {{margin, ceiling + margin}, {right, floor - margin}});
}

void Viewer::draw(Size size, float dt_s, std::span<const Gesture> gestures) {
    observe();
    const Sight now = sight();
    const bool covered = choices_.inspector && choices_.shows_panels();
    camera_.make_way(size, covered ? inspector_width(static_cast<float>(size.width)) : 0);
    camera_.update(now, choices_, dt_s);
    const Shot shot = camera_.shot();

    scene_->update(now, shot, draw_overlays(now, shot, choices_, trails_));
    const auto left_out = choices_.mount == Mount::eyes ? choices_.animal : hands_.self();
    const auto draw_eye = [&](const Shot& eye, int left) {
        canvas_.draw(scene_->seen_from(eye, choices_.shows(Overlay::fear), left_out), eye, left);
    };
    draw_eye(choices_.stereo ? shot.half(-1) : shot, 0);
    if (choices_.stereo) draw_eye(shot.half(1), size.width / 2);

    gui_.take(gestures);
    for (int pass = std::exchange(laid_out_, true) ? 0 : 2; pass >= 0; --pass) {
        gui_.begin_frame(size, dt_s);
        show_panels(now, shot);
        if (interactive_) hands_.act(gui_.keyboard(), now, shot);
        told_to_quit_ = told_to_quit_ || gui_.keyboard().pressed('q');
        gui_.end_frame(pass == 0);
    }
    const AnimalId chosen = choices_.animal.value_or(no_animal);
    title_ = fmt::format("{}{} - Skittish", scenario_->name,
                         now.present(chosen) ? ", " + now.name(chosen) : "");
}

void Viewer::leave() {
    if (hands_.let_go()) feed_->update(wall_time_s(), 0.1);
}

}  // namespace skittish::viewer
