#include "viewer/hands.hpp"

#include "viewer/panels/widgets.hpp"
#include "viewer/sight.hpp"
#include "world/inputs/interventions.hpp"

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
std::optional<AnimalId> animal_at(const Sight& sight, const Shot& shot, Vec2 pixel) {
    std::optional<AnimalId> found;
    float least_miss = 1;
    for (AnimalId id = 0; id < sight.count(); ++id) {
        if (!sight.present(id)) continue;
        const float height_m = sight.herd.height_m(id);
        const Vec3 middle = sight.herd.position(id) + Vec3(0, 0, 0.6F * height_m);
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

std::optional<Vec2> ground_at_pointer(const Sight& sight, const Shot& shot) {
    if (!ImGui::IsMousePosValid()) return std::nullopt;
    const auto place = sight.ground.hit(shot.ray_through(vec(ImGui::GetMousePos())));
    return place ? std::optional(sight.scenario.land.barriers.bounds().nearest(*place)) : place;
}

}  // namespace

void Hands::act(const Keyboard& keys, const Sight& sight, const Shot& shot) {
    press_view_keys(keys, sight);
    press_world_keys(keys, sight, shot);
    move_camera(keys, shot);
    use_left_button(sight, shot);
    if (dragged_ && !pressed_on_scene_ && length(sight.place(*dragged_) - drag_.place) < 0.5F)
        release();
    walk_in(keys, sight);
}

void Hands::press_view_keys(const Keyboard& keys, const Sight& sight) {
    Choices& choices = *choices_;
    for (std::size_t i = 0; i < choices.overlays.size(); ++i) {
        if (keys.pressed('1' + static_cast<int>(i)))
            choices.overlays.at(i) = !choices.overlays.at(i);
    }
    for (const auto& [key, mount] : {std::pair('o', Mount::orbit),
                                     {'f', Mount::follow},
                                     {'e', Mount::eyes},
                                     {'g', Mount::walk}}) {
        if (keys.pressed(key)) choices.mount = mount;
    }
    if (keys.pressed('o')) camera_->frame_herd();
    if (keys.pressed('v')) choices.stereo = !choices.stereo;
    if (keys.pressed('h')) choices.panels = !choices.panels;
    if (keys.pressed(key::escape)) {
        choices.animal.reset();
        choices.inspector = false;
        choices.mount = Mount::orbit;
    }
    if (!keys.pressed(key::tab)) return;
    const AnimalId first = choices.animal ? *choices.animal + 1 : 0;
    for (AnimalId skipped = 0; skipped < sight.count(); ++skipped) {
        if (const AnimalId id = (first + skipped) % sight.count(); sight.alive(id)) {
            choices.animal = id;
            choices.inspector = true;
            return;
        }
    }
}

// These are sent even to a world that will refuse them, because it then says why.
void Hands::press_world_keys(const Keyboard& keys, const Sight& sight, const Shot& shot) {
    if (const auto place = keys.pressed('p') ? ground_at_pointer(sight, shot) : std::nullopt) {
        feed_->intervene(intervention::place("wolf", *place));
        camera_->stay();
    }
    if (keys.pressed(key::del) && choices_->animal)
        feed_->intervene(intervention::remove(*choices_->animal));
    // The keeper is the watcher's own body or, failing that, whoever is chosen.
    const std::optional<AnimalId> keeper = self_ ? self_ : choices_->animal;
    for (const auto& [key, deed] :
         {std::pair('c', "call"), {'x', "shout"}, {'y', "good-food"}, {'b', "bad-food"}}) {
        if (keeper && keys.pressed(key)) feed_->intervene(intervention::deed(*keeper, deed));
    }
}

void Hands::move_camera(const Keyboard& keys, const Shot& shot) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool hurries = keys.is_down(key::shift);
    const float on_foot_m_per_s = hurries ? running_m_per_s : walking_m_per_s;
    const float speed_m_per_s = choices_->mount == Mount::walk ? on_foot_m_per_s : shot.focus_m;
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

void Hands::use_left_button(const Sight& sight, const Shot& shot) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        pressed_on_scene_ = !io.WantCaptureMouse;
        pressed_on_ = choices_->stereo ? std::nullopt : animal_at(sight, shot, vec(io.MousePos));
    }
    if (!pressed_on_scene_) return;
    const bool released = !ImGui::IsMouseDown(ImGuiMouseButton_Left);
    const bool moved = io.MouseDragMaxDistanceSqr[0] > square(io.MouseDragThreshold);
    pressed_on_scene_ = !released;

    if (moved && pressed_on_ && sight.status.controllable && sight.hunts(*pressed_on_)) {
        drag(sight, shot, *pressed_on_, released);
    } else if (moved) {
        camera_->turn(-io.MouseDelta.x * radians_per_pixel, io.MouseDelta.y * radians_per_pixel);
    } else if (released) {
        const bool rides = choices_->mount == Mount::follow || choices_->mount == Mount::eyes;
        if (pressed_on_ || !rides) choices_->animal = pressed_on_;
        choices_->inspector = pressed_on_.has_value();
    }
}

void Hands::drag(const Sight& sight, const Shot& shot, AnimalId id, bool dropped) {
    if (dragged_ != id) release();
    dragged_ = id;
    camera_->stay();
    if (const auto place = ground_at_pointer(sight, shot)) lead(id, *place, drag_, dropped);
}

void Hands::release() {
    if (dragged_) feed_->intervene(intervention::release(*dragged_));
    dragged_.reset();
}

void Hands::walk_in(const Keyboard& keys, const Sight& sight) {
    const bool walked_in = self_ || awaited_;
    if (walked_in && (keys.pressed('t') || choices_->mount != Mount::walk)) {
        if (keys.pressed('t')) choices_->mount = Mount::orbit;
        let_go();
    } else if (keys.pressed('t')) {
        choices_->mount = Mount::walk;
        camera_->update(sight, *choices_, 0);
        feed_->intervene(intervention::place("person", camera_->walker()));
        if (sight.status.controllable) awaited_ = sight.count();
    }
    for (AnimalId id = awaited_.value_or(no_animal); id < sight.count() && !self_; ++id) {
        if (sight.species_of(id).name == "person") self_ = id;
    }
    if (!self_) return;
    awaited_.reset();
    lead(*self_, camera_->walker(), walk_, false);
}

void Hands::lead(AnimalId id, Vec2 place, Lead& last, bool at_once) {
    const double now_s = ImGui::GetTime();
    if (!at_once && (place == last.place || now_s < last.sent_s + between_drags_s)) return;
    feed_->intervene(intervention::drag(id, place));
    last = {place, now_s};
}

bool Hands::let_go() {
    const auto body = self_ ? self_ : awaited_;
    if (body) feed_->intervene(intervention::remove(*body));
    const bool held_anything = body || dragged_;
    release();
    self_ = awaited_ = std::nullopt;
    return held_anything;
}

}  // namespace skittish::viewer
