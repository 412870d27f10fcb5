#include "viewer/panels/moods.hpp"

#include <fmt/core.h>

#include "viewer/panels/widgets.hpp"
#include "viewer/world_view.hpp"
#include "world/inputs/records.hpp"
#include "world/modules/swarms/swarm.hpp"

namespace skittish::viewer {
namespace {

using flight::Mood;
using flight::Orders;
using flight::Parameter;

void give_order(Feed& feed, const Orders& orders, std::string_view attribute,
                const std::string& value) {
    feed.intervene(record_of(input::Set{fmt::format("{}.{}", orders.name, attribute), value}));
}

/// Null until the whole world has come.
const flight::Swarm* swarm_seen(const WorldView& world_view, std::size_t which) {
    return world_view.detail != nullptr
               ? flight::swarm_in(world_view.detail->state().modules, which)
               : nullptr;
}

std::size_t swarm_of(const WorldView& world_view, std::optional<AnimalId> chosen) {
    for (std::size_t which = 0; which < flight::orders_in(world_view.settings).size(); ++which) {
        const flight::Swarm* const swarm = swarm_seen(world_view, which);
        if (swarm != nullptr && chosen >= swarm->ids().begin && chosen < swarm->ids().end)
            return which;
    }
    return 0;
}

void show_mood_buttons(Feed& feed, const Orders& orders) {
    for (std::size_t i = 0; i <= flight::mood_names.size(); ++i) {
        const bool felt = i == flight::mood_names.size();
        const std::string name(felt ? "auto" : flight::mood_names.at(i));
        if (i % 2 == 1) ImGui::SameLine(7.4F * em());
        if (ImGui::RadioButton(name.c_str(),
                               felt ? !orders.mood : orders.mood == static_cast<Mood>(i)))
            give_order(feed, orders, "mood", name);
    }
}

}  // namespace

/// Each value is an event in the recording, and makes the world read its settings again.
bool MoodMenu::may_send(bool dropped) {
    constexpr double between_orders_s = 0.2;
    if (!dropped && ImGui::GetTime() < sent_s_ + between_orders_s) return false;
    sent_s_ = ImGui::GetTime();
    return true;
}

void MoodMenu::show_sliders(Feed& feed, const Orders& orders, const flight::Preset& preset) {
    constexpr double world_agrees_s = 1;
    if (!unsent_ && ImGui::GetTime() > slid_s_ + world_agrees_s) slid_ = preset;
    for (std::size_t i = 0; i < flight::parameter_names.size(); ++i) {
        const auto which = static_cast<Parameter>(i);
        const auto most = static_cast<float>(flight::parameter_ranges.at(i).high);
        const char* const unitless = which < Parameter::velocity ? "%.0f" : "%.2f";
        auto value = static_cast<float>(slid_[which]);
        ImGui::SetNextItemWidth(7.5F * em());
        if (!ImGui::SliderFloat(std::string(flight::parameter_names.at(i)).c_str(), &value, 0, most,
                                i < flight::weight_count ? "%.0f%%" : unitless,
                                ImGuiSliderFlags_NoInput))
            continue;
        slid_.slide(which, value);
        unsent_ = which;
        slid_s_ = ImGui::GetTime();
    }
    if (!unsent_ || !may_send(!ImGui::IsAnyItemActive())) return;
    // Changing one weight changes the other three, so all four are sent.
    const bool weight = index(*unsent_) < flight::weight_count;
    for (std::size_t i = 0; i < flight::parameter_names.size(); ++i) {
        if (weight ? i < flight::weight_count : i == index(*unsent_))
            give_order(feed, orders, flight::parameter_names.at(i),
                       fmt::format("{:.5g}", slid_.values.at(i)));
    }
    unsent_.reset();
}

// The handle is a small window of its own, so a drag on it does not turn the camera.
void MoodMenu::show_leader(const Shot& shot, Feed& feed, const Orders& orders, const Vec3& leader) {
    const Vec3 shown = dragged_to_.value_or(leader);
    const auto pixel = shot.pixel_of(shown);
    if (!pixel) return;
    const float reach = 1.2F * em();
    ImDrawList& behind = *ImGui::GetBackgroundDrawList();
    behind.AddCircle(im(*pixel), 0.6F * em(), ink(0x101418, 0.7F), 0, 4);
    behind.AddCircle(im(*pixel), 0.6F * em(), ink(0xffffff), 0, 2);

    ImGui::SetNextWindowPos(im(*pixel), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::Begin("leader", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoSavedSettings);
    ImGui::InvisibleButton("handle", {2 * reach, 2 * reach});
    const bool held = ImGui::IsItemActive();
    ImGui::End();
    if (held) {
        // It stays as far from the eye as it was.
        const auto [eye, way] = shot.ray_through(vec(ImGui::GetMousePos()));
        dragged_to_ = eye + way * ((shown - eye) * shot.forward / (way * shot.forward));
    }
    if (dragged_to_ && may_send(!held)) {
        give_order(feed, orders, "leader",
                   fmt::format("{:.2f} {:.2f} {:.2f}", dragged_to_->x(), dragged_to_->y(),
                               dragged_to_->z()));
    }
    if (!held) dragged_to_.reset();
}

void MoodMenu::show(const WorldView& world_view, const Shot& shot, Feed& feed,
                    std::optional<AnimalId> chosen) {
    const std::size_t which = swarm_of(world_view, chosen);
    const Orders& orders = flight::orders_in(world_view.settings)[which];
    const flight::Swarm* const swarm = swarm_seen(world_view, which);
    const Mood felt = swarm != nullptr ? swarm->blend().mood : Mood::normal;
    ImGui::PushID("swarm");
    ImGui::BeginDisabled(!world_view.status.controllable);
    show_mood_buttons(feed, orders);
    show_sliders(feed, orders, orders.preset(orders.mood.value_or(felt)));
    if (bool roams = !orders.stopped && !orders.held_at;
        ImGui::Checkbox("the leader roams", &roams))
        give_order(feed, orders, "leader", roams ? "roam" : "stop");
    if (world_view.status.controllable) faint_text("Drag the ring to lead the swarm.");
    if (swarm != nullptr) {
        const auto [x, y, z] = swarm->leader();
        show_leader(shot, feed, orders, {x, y, z});
    }
    ImGui::EndDisabled();
    ImGui::PopID();
}

void show_moods(const WorldView& world_view) {
    constexpr std::size_t most_swarms_listed = 4;
    const std::span<const Orders> swarms = flight::orders_in(world_view.settings);
    for (std::size_t which = 0; which < std::min(swarms.size(), most_swarms_listed); ++which) {
        if (const flight::Swarm* const swarm = swarm_seen(world_view, which))
            text(fmt::format("{}: {}", swarms[which].name,
                             flight::mood_names.at(index(swarm->blend().mood))));
    }
}

}  // namespace skittish::viewer
