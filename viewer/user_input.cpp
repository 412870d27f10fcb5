#include "viewer/user_input.hpp"

#include "common/text.hpp"
#include "viewer/overlays/colouring.hpp"
#include "viewer/panels/widgets.hpp"
#include "viewer/world_view.hpp"
#include "world/inputs/records.hpp"

namespace skittish::viewer {
namespace {

constexpr float radians_per_pixel = 0.005F;
constexpr float walking_m_per_s = 1.8F;
constexpr float running_m_per_s = 5;
/// Each step of a drag is an event in the recording.
constexpr double between_drags_s = 0.1;

float axis(const Keyboard& keys, int less, int more) {
    return (keys.is_down(more) ? 1.0F : 0.0F) - (keys.is_down(less) ? 1.0F : 0.0F);
}

/// The animal nearest to `pixel`, if any is near enough. A distant one is easier to hit than to
/// see.
std::optional<AnimalId> animal_at(const WorldView& world_view, const Shot& shot, Vec2 pixel) {
    std::optional<AnimalId> found;
    float least_miss = 1;
    for (const AnimalId id : world_view.ids()) {
        const float height_m = world_view.herd.height_m(id);
        const Vec3 middle = world_view.herd.position(id) + Vec3(0, 0, 0.6F * height_m);
        const float distance_m = (middle - shot.eye).length();
        const auto seen = shot.pixel_of(middle);
        if (!seen || distance_m < height_m) continue;
        const float reach = std::max(height_m / (distance_m * shot.pixel_radians()), em());
        if (const float miss = length(*seen - pixel) / reach; miss < least_miss) {
            least_miss = miss;
            found = id;
        }
    }
    return found;
}

std::optional<Vec2> ground_at_pointer(const WorldView& world_view, const Shot& shot) {
    if (!ImGui::IsMousePosValid()) return std::nullopt;
    const auto place = world_view.ground.hit(shot.ray_through(vec(ImGui::GetMousePos())));
    return place ? std::optional(world_view.scenario.land.barriers.bounds().nearest(*place))
                 : place;
}

}  // namespace

void UserInput::act(const Keyboard& keys, const WorldView& world_view, const Shot& shot,
                    std::span<const Marker> markers) {
    press_view_keys(keys, world_view);
    press_world_keys(keys, world_view, shot);
    move_camera(keys, shot);
    use_left_button(world_view, shot, markers);
    camera_->hold(dragged_ && pressed_on_scene_);
    if (dragged_ && !pressed_on_scene_ &&
        (!world_view.present(*dragged_) ||
         length(world_view.place(*dragged_) - drag_.place) < 0.5F))
        release();
    if (dragged_) show_destination(world_view, shot, drag_.place);
    walk_in(keys, world_view);
}

void UserInput::press_view_keys(const Keyboard& keys, const WorldView& world_view) {
    ViewSettings& view_settings = *view_settings_;
    for (std::size_t i = 0; i < view_settings.overlays.size(); ++i) {
        if (keys.pressed('1' + static_cast<int>(i)))
            view_settings.overlays.at(i) = !view_settings.overlays.at(i);
    }
    for (const auto& [key, camera_mode] : {std::pair('o', CameraMode::orbit),
                                           {'f', CameraMode::follow},
                                           {'e', CameraMode::eyes},
                                           {'g', CameraMode::walk}}) {
        if (keys.pressed(key)) view_settings.camera_mode = camera_mode;
    }
    if (keys.pressed('o')) camera_->frame_herd();
    if (keys.pressed('k')) {
        const std::vector<std::string> all = colourings_of(world_view.scenario);
        const std::optional<std::size_t> now = index_of(all, view_settings.colouring);
        const std::size_t next = now ? *now + 1 : 0;
        view_settings.colouring = next < all.size() ? all[next] : "";
    }
    if (keys.pressed('v')) view_settings.stereo = !view_settings.stereo;
    if (keys.pressed('m')) view_settings.overview = !view_settings.overview;
    if (keys.pressed('h')) view_settings.panels = !view_settings.panels;
    if (keys.pressed(key::escape)) {
        view_settings.animal.reset();
        view_settings.inspector = false;
        view_settings.camera_mode = CameraMode::orbit;
    }
    if (!keys.pressed(key::tab)) return;
    const std::vector<AnimalId>& ids = world_view.ids();
    const auto first = static_cast<std::size_t>(
        view_settings.animal ? std::ranges::upper_bound(ids, *view_settings.animal) - ids.begin()
                             : 0);
    for (std::size_t skipped = 0; skipped < ids.size(); ++skipped) {
        if (const AnimalId id = ids[(first + skipped) % ids.size()]; world_view.alive(id)) {
            view_settings.animal = id;
            view_settings.inspector = true;
            return;
        }
    }
}

// These are sent even to a world that will refuse them, because it then says why.
void UserInput::press_world_keys(const Keyboard& keys, const WorldView& world_view,
                                 const Shot& shot) {
    if (const auto place = keys.pressed('p') ? ground_at_pointer(world_view, shot) : std::nullopt)
        feed_->intervene(record_of(input::Place{"wolf", *place}));
    if (keys.pressed(key::del) && view_settings_->animal)
        feed_->intervene(record_of(input::Remove{{*view_settings_->animal}}));
    // The keeper is the watcher's own body or, failing that, whoever is chosen.
    const std::optional<AnimalId> keeper = self_ ? self_ : view_settings_->animal;
    for (const auto& [key, deed] : {std::pair('c', Deed::call),
                                    {'x', Deed::shout},
                                    {'y', Deed::good_food},
                                    {'b', Deed::bad_food}}) {
        if (keeper && keys.pressed(key))
            feed_->intervene(record_of(input::StartDeed{{*keeper}, deed}));
    }
}

void UserInput::move_camera(const Keyboard& keys, const Shot& shot) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool hurries = keys.is_down(key::shift);
    const float on_foot_m_per_s = hurries ? running_m_per_s : walking_m_per_s;
    const float speed_m_per_s =
        view_settings_->camera_mode == CameraMode::walk ? on_foot_m_per_s : shot.focus_m;
    if (const Vec2 way{axis(keys, 'a', 'd'), axis(keys, 's', 'w')}; way != Vec2{})
        camera_->slide(unit(way) * (speed_m_per_s * io.DeltaTime));
    if (io.WantCaptureMouse) return;
    if (io.MouseWheel != 0) camera_->zoom(std::pow(0.87F, io.MouseWheel));
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Right) ||
        ImGui::IsMouseDragging(ImGuiMouseButton_Middle)) {
        const float slant = std::max(-shot.forward.z(), 0.3F);
        camera_->slide(Vec2{-io.MouseDelta.x, io.MouseDelta.y / slant} *
                       (shot.pixel_radians() * shot.focus_m));
    }
}

void UserInput::use_left_button(const WorldView& world_view, const Shot& shot,
                                std::span<const Marker> markers) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        pressed_on_scene_ = !io.WantCaptureMouse;
        pressed_on_ =
            view_settings_->stereo ? std::nullopt : animal_at(world_view, shot, vec(io.MousePos));
        for (const Marker& marker : markers) {
            if (marker.box.contains(vec(io.MousePos))) pressed_on_ = marker.animal;
        }
    }
    if (!pressed_on_scene_) return;
    const bool released = !ImGui::IsMouseDown(ImGuiMouseButton_Left);
    const bool moved = io.MouseDragMaxDistanceSqr[0] > square(io.MouseDragThreshold);
    pressed_on_scene_ = !released;

    if (moved && pressed_on_ && world_view.status.controllable &&
        world_view.present(*pressed_on_) && world_view.hunts(*pressed_on_)) {
        drag(world_view, shot, *pressed_on_, released);
    } else if (moved) {
        camera_->turn(-io.MouseDelta.x * radians_per_pixel, io.MouseDelta.y * radians_per_pixel);
    } else if (released) {
        const bool rides = view_settings_->camera_mode == CameraMode::follow ||
                           view_settings_->camera_mode == CameraMode::eyes;
        if (pressed_on_ || !rides) view_settings_->animal = pressed_on_;
        view_settings_->inspector = pressed_on_.has_value();
    }
}

void UserInput::drag(const WorldView& world_view, const Shot& shot, AnimalId id, bool dropped) {
    if (dragged_ != id) release();
    dragged_ = id;
    if (const auto place = ground_at_pointer(world_view, shot)) lead(id, *place, drag_, dropped);
}

void UserInput::release() {
    if (dragged_) feed_->intervene(record_of(input::Release{{*dragged_}}));
    dragged_.reset();
}

void UserInput::walk_in(const Keyboard& keys, const WorldView& world_view) {
    const bool walked_in = self_ || awaited_;
    if (walked_in && (keys.pressed('t') || view_settings_->camera_mode != CameraMode::walk)) {
        if (keys.pressed('t')) view_settings_->camera_mode = CameraMode::orbit;
        let_go();
    } else if (keys.pressed('t')) {
        view_settings_->camera_mode = CameraMode::walk;
        camera_->update(world_view, *view_settings_, 0);
        feed_->intervene(record_of(input::Place{"person", camera_->walker()}));
        if (world_view.status.controllable) awaited_ = world_view.status.ids;
    }
    const std::vector<AnimalId>& ids = world_view.ids();
    for (auto id = std::ranges::lower_bound(ids, awaited_.value_or(no_animal));
         id != ids.end() && !self_; ++id) {
        if (world_view.species_of(*id).name == "person") self_ = *id;
    }
    if (!self_) return;
    awaited_.reset();
    lead(*self_, camera_->walker(), walk_, false);
}

void UserInput::lead(AnimalId id, Vec2 place, Lead& last, bool at_once) {
    const double now_s = ImGui::GetTime();
    if (!at_once && (place == last.place || now_s < last.sent_s + between_drags_s)) return;
    feed_->intervene(record_of(input::Drag{{id}, place}));
    last = {place, now_s};
}

bool UserInput::let_go() {
    const auto body = self_ ? self_ : awaited_;
    if (body) feed_->intervene(record_of(input::Remove{{*body}}));
    const bool held_anything = body || dragged_;
    release();
    self_ = awaited_ = std::nullopt;
    return held_anything;
}

}  // namespace skittish::viewer
