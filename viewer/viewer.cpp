#include "viewer/viewer.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <utility>

#include "common/os/log.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"
#include "server/watch/own_run_feed.hpp"
#include "viewer/overlays/colouring.hpp"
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

/// The ground round the subject, out to where an animal is a speck. It moves in steps, so that a
/// paused world is not asked again at every small move of the camera.
Box region_seen_in(const Shot& shot) {
    const float half_m = std::exp2(std::ceil(std::log2(std::max(3 * shot.focus_m, 100.0F))));
    const float step_m = half_m / 8;
    const Vec2 subject = in_plan(shot.subject());
    return Box::around(Vec2{std::round(subject.x / step_m), std::round(subject.y / step_m)} *
                       step_m)
        .grown(half_m);
}

std::unique_ptr<Feed> feed_for(const Options& options) {
    if (!options.own_run) return open_feed(options.source, options.key_file, options.wait_s);
    return std::make_unique<OwnRunFeed>(WindowLink(Descriptor(STDIN_FILENO)), options.source,
                                        options.key_file, options.wait_s);
}

}  // namespace

std::unique_ptr<Feed> open_source(const Options& options) {
    auto feed = feed_for(options);
    const Feed::Status status = feed->status();
    for (const auto& [name, time_s] :
         {std::pair("--at", options.at_s), {"--until", options.until_s}}) {
        if (time_s > status.end_s + 1e-6) {
            throw InputError({fmt::format("{} {}", name, time_s.value_or(0))},
                             fmt::format("expected at most {:.10g}, where {} ends", status.end_s,
                                         status.live ? "the run" : "the recording"));
        }
    }
    if (!status.live && !status.of_own_run) feed->seek(options.at_s.value_or(0));
    if (options.view_settings.animal >= status.ids) {
        throw InputError({fmt::format("--animal {}", options.view_settings.animal.value_or(0))},
                         fmt::format("expected an id below {}, the number of animals", status.ids));
    }
    const std::vector<std::string> known = colourings_of(*feed->model());
    if (const std::string& wanted = options.view_settings.colouring;
        !wanted.empty() && !index_of(known, wanted)) {
        throw InputError(
            {"--colour " + excerpt(wanted)},
            known.empty() ? "no species here has a <life>, so none has families or genes"
                          : expected_one_of(
                                wanted, std::vector<std::string_view>(known.begin(), known.end())));
    }
    return feed;
}

Viewer::Viewer(const Options& options, Feed& feed)
    : feed_(&feed),
      interactive_(options.needs_window()),
      view_settings_(options.view_settings),
      camera_(options.framing),
      user_input_(feed, camera_, view_settings_),
      gui_(options.size.height),
      source_(options.source) {
    adopt_scenario();
}

Viewer::~Viewer() = default;

void Viewer::adopt_scenario() {
    // A run's own recording takes over at its last frame, and that is still the same run.
    const Feed::Status status = feed_->status();
    const bool is_new_run =
        !scenario_ || status.live || scenario_->recipe != feed_->model()->recipe;
    scenario_ = feed_->model();
    if (is_new_run) trails_ = {};
    if (is_new_run && status.restartable) restart_menu_ = RestartMenu(*scenario_);
    scene_ = std::make_unique<Scene>(scenario_);
    settings_ = std::make_unique<Settings>(scenario_->settings);
    user_input_ = UserInput(*feed_, camera_, view_settings_);
    history_ = {};
    scout_.reset();
    overview_ = {};
}

bool Viewer::needs_detail() const {
    return view_settings_.shows(Overlay::scent) || view_settings_.shows(Overlay::zones) ||
           view_settings_.shows(Overlay::steering) || view_settings_.shows(Overlay::wind) ||
           view_settings_.inspector || console_.shows_settings() ||
           scenario_->animals <= most_for_grass || !scenario_->land.gates.empty();
}

WorldView Viewer::world_view() {
    return {*scenario_,       detail_ ? detail_->settings() : *settings_,
            scene_->ground(), scene_->herd(),
            moment_,          feed_->status(),
            detail_};
}

/// Some views need an animal, so choose one in the middle of the herd.
void Viewer::choose_animal(const WorldView& world_view) {
    if (view_settings_.animal && !world_view.present(*view_settings_.animal) && interactive_) {
        view_settings_.animal.reset();
        view_settings_.inspector = false;
    }
    const bool rides = view_settings_.camera_mode == CameraMode::follow ||
                       view_settings_.camera_mode == CameraMode::eyes;
    if (view_settings_.animal || !(rides || view_settings_.inspector)) return;
    for (const AnimalId id : world_view.nearest(in_plan(camera_.shot().subject()), 1))
        view_settings_.animal = id;
}

bool Viewer::observe() {
    if (scenario_ != feed_->model()) adopt_scenario();
    const double budget_s = interactive_ ? interactive_budget_s : 1e9;
    detail_ = needs_detail() ? feed_->detail(budget_s) : nullptr;
    // Kept for the pictures that are drawn while a recording is being simulated up to a new time.
    if (detail_ && interactive_) *settings_ = detail_->settings();
    moment_ = feed_->moment();
    scene_->herd().move(moment_);

    const WorldView now = world_view();
    choose_animal(now);
    trails_.note(now);
    overview_.observe(now, *feed_, view_settings_.overview && view_settings_.shows_panels(),
                      budget_s);
    if (view_settings_.inspector && view_settings_.animal) {
        if (!scout_) scout_ = feed_->second_reader();
        if (scout_)
            history_.look_up(*scout_, *view_settings_.animal, moment_.time_s, budget_s);
        else if (detail_)
            history_.note(*detail_, *view_settings_.animal);
    }
    return detail_ != nullptr || !needs_detail();
}

std::string Viewer::news(const Feed::Status& status) {
    if (std::exchange(was_lost_, status.lost) != status.lost) {
        log::warn(status.lost ? fmt::format("lost the world at {}; looking for it", source_)
                              : fmt::format("found the world at {} again", source_));
    }
    if (std::exchange(notice_, status.notice) != status.notice) noticed_s_ = wall_time_s();
    if (status.restarting) return "Restarting…";
    if (status.lost) return "The world has gone silent. Looking for it…";
    if (status.live && status.finished && !status.of_own_run) return "The run has ended.";
    return wall_time_s() < noticed_s_ + notice_lasts_s ? excerpt(notice_, 200) : "";
}

std::vector<Box> Viewer::show_fixed_panels(const WorldView& world_view, float banner_foot) {
    const Feed::Status& status = world_view.status;
    const float margin = 0.7F * em();
    std::vector<Box> panels;
    const auto add = [&](const Box& panel) { return panels.emplace_back(panel); };

    // Each panel takes its place from the room that those before it have left.
    Box room = Box{{}, screen_size()}.grown(-margin);
    const AnimalId chosen = view_settings_.animal.value_or(no_animal);
    if (view_settings_.inspector && world_view.present(chosen)) {
        add(show_inspector(world_view, chosen, history_));
        room.high.x -= inspector_width(screen_size().x) + margin;
    }
    if (interactive_)
        room.high.y =
            add(show_transport(*feed_, status, world_view.moment, room.high.x)).low.y - margin;
    const Box headline = add(show_headline(world_view));
    const Box legends =
        add(show_legends(world_view, view_settings_, {margin, room.high.y}, room.high.x));
    const Box middle{{margin, headline.high.y + margin}, {room.high.x, legends.low.y - margin}};
    if (interactive_)
        add(console_.show(world_view, camera_, *feed_, view_settings_, restart_menu_, middle));
    // In a narrow picture the overview would cover most of the herd.
    if (view_settings_.overview && room.size().x > 2.4F * Overview::width()) {
        const bool beside_headline = headline.high.x + Overview::width() < room.high.x;
        add(overview_.show(world_view, camera_, beside_headline ? room : middle));
    }
    if (status.of_own_run && status.finished)
        add(restart_menu_.show_ending(
            *feed_, status, {room.high.x / 2, std::max(middle.low.y, banner_foot + margin)}));
    return panels;
}

void Viewer::show_panels(const WorldView& world_view, const Shot& shot) {
    const std::string message = news(world_view.status);
    const float banner_foot = interactive_ && !message.empty() ? show_banner(message).high.y : 0;
    markers_.clear();
    if (!view_settings_.shows_panels()) return;
    show_name_tags(world_view, shot, view_settings_);
    const std::vector<Box> panels = show_fixed_panels(world_view, banner_foot);
    if (view_settings_.overview) markers_ = show_markers(world_view, shot, panels);
}

void Viewer::draw(Size size, float dt_s, std::span<const Gesture> gestures) {
    observe();
    const WorldView now = world_view();
    const bool covered = view_settings_.inspector && view_settings_.shows_panels();
    camera_.make_way(size, covered ? inspector_width(static_cast<float>(size.width)) : 0);
    camera_.update(now, view_settings_, dt_s);
    const Shot shot = camera_.shot();
    feed_->look_at({region_seen_in(shot), view_settings_.animal.value_or(no_animal)});

    scene_->update(now, shot, draw_overlays(now, shot, view_settings_, trails_));
    const auto left_out =
        view_settings_.camera_mode == CameraMode::eyes ? view_settings_.animal : user_input_.self();
    Scene::Coats coats{.tint_by_fear = view_settings_.tints_by_fear()};
    if (!view_settings_.colouring.empty())
        coats.coat_of = [&](AnimalId id) { return coat_of(now, view_settings_.colouring, id); };
    const auto draw_eye = [&](const Shot& eye, int left) {
        canvas_.draw(scene_->seen_from(eye, coats, left_out), eye, left);
    };
    draw_eye(view_settings_.stereo ? shot.half(-1) : shot, 0);
    if (view_settings_.stereo) draw_eye(shot.half(1), size.width / 2);

    gui_.take(gestures);
    for (int pass = std::exchange(laid_out_, true) ? 0 : 2; pass >= 0; --pass) {
        gui_.begin_frame(size, dt_s);
        show_panels(now, shot);
        if (interactive_) {
            press_clock_keys(gui_.keyboard(), *feed_, now.status, now.moment);
            restart_menu_.press_keys(gui_.keyboard(), *feed_, now.status);
            user_input_.act(gui_.keyboard(), now, shot, markers_);
        }
        told_to_quit_ = told_to_quit_ || gui_.keyboard().pressed('q');
        gui_.end_frame(pass == 0);
    }
    const AnimalId chosen = view_settings_.animal.value_or(no_animal);
    title_ = fmt::format("{}{}{} - Skittish", scenario_->name,
                         now.present(chosen) ? ", " + now.name(chosen) : "",
                         now.status.of_own_run && feed_->status().finished ? " (ended)" : "");
}

void Viewer::leave() {
    if (user_input_.let_go()) feed_->update(wall_time_s(), 0.1);
}

}  // namespace skittish::viewer
