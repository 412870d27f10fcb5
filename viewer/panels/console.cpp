#include "viewer/panels/console.hpp"

#include <fmt/core.h>

#include "viewer/panels/key_list.hpp"
#include "viewer/panels/widgets.hpp"
#include "viewer/world_view.hpp"
#include "world/inputs/records.hpp"
#include "world/modules/swarms/swarm.hpp"

namespace skittish::viewer {
namespace {

/// Each value is an event in the recording, and makes the world read its settings again.
constexpr double between_values_s = 0.3;
constexpr double agrees_within_s = 1;

void key_hint(std::string_view key, float at) {
    ImGui::SameLine(at);
    faint_text(key);
}

void show_view(ViewSettings& view_settings) {
    const float second_column = 8.4F * em();
    constexpr std::array second_keys{"O", "F", "E", "G", "V", "M"};
    for (std::size_t i = 0; i < overlay_names.size(); ++i) {
        ImGui::Checkbox(std::string(overlay_names.at(i)).c_str(), &view_settings.overlays.at(i));
        key_hint(std::to_string(i + 1), 6.9F * em());
        ImGui::SameLine(second_column);
        if (i == camera_mode_names.size()) {
            ImGui::Checkbox("stereo", &view_settings.stereo);
        } else if (i > camera_mode_names.size()) {
            ImGui::Checkbox("map", &view_settings.overview);
        } else if (ImGui::RadioButton(std::string(camera_mode_names.at(i)).c_str(),
                                      index(view_settings.camera_mode) == i)) {
            view_settings.camera_mode = static_cast<CameraMode>(i);
        }
        key_hint(second_keys.at(i), second_column + 5.6F * em());
    }
}

void show_gates(const std::vector<Gate>& gates, Feed& feed) {
    for (const Gate& gate : gates) {
        if (gate.name.empty()) continue;
        ImGui::PushID(gate.name.c_str());
        if (bool open = gate.open; ImGui::Checkbox("##open", &open))
            feed.intervene(record_of(input::Set{gate.name + ".open", open ? "on" : "off"}));
        ImGui::SameLine();
        text(gate.name + " is open");
        ImGui::PopID();
    }
}

}  // namespace

void Console::slider(Feed& feed, const char* label, const std::string& path, double value,
                     float most, const char* format) {
    const double now_s = ImGui::GetTime();
    const bool held = held_.path == path && now_s < held_.moved_s + agrees_within_s;
    float shown = held ? held_.value : static_cast<float>(value);
    ImGui::SetNextItemWidth(7.5F * em());
    if (ImGui::SliderFloat(label, &shown, 0, most, format, ImGuiSliderFlags_NoInput))
        held_ = {path, shown, now_s, held_.sent_s, false};
    const bool due = !ImGui::IsItemActive() || now_s > held_.sent_s + between_values_s;
    if (held_.path != path || held_.sent || !due) return;
    feed.intervene(record_of(input::Set{path, fmt::format("{}", held_.value)}));
    held_.sent_s = now_s;
    held_.sent = true;
}

void Console::show_world(const WorldView& world_view, Feed& feed,
                         const ViewSettings& view_settings) {
    const Conditions& conditions = world_view.conditions();
    if (!world_view.status.controllable)
        faint_text(world_view.status.live ? "This world takes no orders."
                                          : "A recording cannot be changed.");
    ImGui::BeginDisabled(!world_view.status.controllable);
    const Rules& rules = conditions.rules;
    bool second = false;
    for (auto [name, on] : {std::pair("flocking", rules.flocking),
                            {"escape", rules.escape},
                            {"emotion", rules.emotion},
                            {"pheromones", rules.pheromones},
                            {"grazing", rules.grazing},
                            {"stamina", rules.stamina},
                            {"starvation", rules.starvation}}) {
        if (second) ImGui::SameLine(7.4F * em());
        second = !second;
        if (ImGui::Checkbox(name, &on))
            feed.intervene(record_of(input::Set{fmt::format("rules.{}", name), on ? "on" : "off"}));
    }
    const Weather& weather = conditions.weather;
    slider(feed, "wind", "weather.wind-speed", weather.wind_m_per_s, 10, "%.1f m/s");
    slider(feed, "wind from", "weather.wind-from", weather.wind_from_degrees, 360, "%.0f°");
    slider(feed, "hour", "weather.hour", weather.start_hour, 24, "%.1f");

    const AnimalId chosen = view_settings.animal.value_or(no_animal);
    const std::size_t kind =
        world_view.present(chosen) ? world_view.herd.species(chosen) : world_view.main_species();
    const Species& species = conditions.species[kind];
    faint_text("Every " + species.name);
    ImGui::PushID("species");
    const auto weight = [&](const char* rule, const Factor& factor, float most) {
        if (factor.weight.varies()) return;
        slider(feed, rule, fmt::format("{}.{}.weight", species.name, rule), factor.weight.usual,
               most, "%.2f");
    };
    weight("cohesion", species.flocking.cohesion, 2);
    weight("alignment", species.flocking.alignment, 2);
    weight("separation", species.flocking.separation, 6);
    weight("escape", species.flocking.escape, 10);
    if (const auto* const fear = world_view.settings.brains()[kind].find("fear");
        fear != nullptr && !fear->parameters.threshold.varies()) {
        slider(feed, "fear threshold", species.name + ".fear.threshold",
               fear->parameters.threshold.usual, 1.5F, "%.2f");
    }
    ImGui::PopID();
    show_gates(conditions.gates, feed);
    ImGui::EndDisabled();
}

Box Console::show(const WorldView& world_view, const Camera& camera, Feed& feed,
                  ViewSettings& view_settings, RestartMenu& restart_menu, const Box& room) {
    const Panel panel("console", room.low, {0, 0}, room.size(), 7.5F * em());
    if (ImGui::CollapsingHeader("View")) show_view(view_settings);
    shows_settings_ = ImGui::CollapsingHeader("World");
    if (shows_settings_) show_world(world_view, feed, view_settings);
    if (!flight::orders_in(world_view.settings).empty() && ImGui::CollapsingHeader("Swarm")) {
        shows_settings_ = true;
        moods_.show(world_view, camera.shot(), feed, view_settings.animal);
    }
    if (world_view.status.restartable && ImGui::CollapsingHeader("Restart###menu"))
        restart_menu.show(feed);
    if (ImGui::CollapsingHeader("Keys")) show_keys(world_view.status);
    if (!view_settings.animal) faint_text("Click an animal to see why it acts.");
    if (view_settings.camera_mode == CameraMode::orbit && !camera.frames_herd())
        faint_text("Press O to follow the herd.");
    return panel_bounds();
}

}  // namespace skittish::viewer
