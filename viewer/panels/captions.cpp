#include "viewer/panels/captions.hpp"

#include <fmt/core.h>

#include <ranges>
#include <utility>

#include "common/text.hpp"
#include "figure/words.hpp"
#include "server/watch/playback.hpp"
#include "viewer/overlays/colouring.hpp"
#include "viewer/panels/moods.hpp"
#include "viewer/panels/tally.hpp"
#include "viewer/panels/widgets.hpp"
#include "viewer/world_view.hpp"

namespace skittish::viewer {
namespace {

constexpr std::size_t most_species_listed = 5;
constexpr std::size_t most_name_tags = 8;

std::string compass_point(double bearing_degrees) {
    constexpr std::array points{"north", "north-east", "east", "south-east",
                                "south", "south-west", "west", "north-west"};
    return points.at(static_cast<std::size_t>(std::lround(bearing_degrees / 45 + 8)) % 8);
}

struct Legend {
    struct Entry {
        std::uint32_t colour;
        std::string meaning;
    };
    std::string title;
    std::vector<Entry> entries;
};

Legend legend_of(Overlay overlay, const WorldView& world_view) {
    const Weather& weather = world_view.conditions().weather;
    switch (overlay) {
        case Overlay::scent:
            return {"Scent, smelt inside the line",
                    {{palette::scents[0], "fear"},
                     {palette::scents[1], "anger"},
                     {palette::scents[2], "joy"}}};
        case Overlay::zones:
            return {"Flight zone",
                    {{palette::quiet_zone, "clear"},
                     {palette::breached_zone, "predator seen"},
                     {palette::blind_spot, "blind spot"}}};
        case Overlay::steering:
            return {"Steering",
                    {{palette::cohesion, "cohesion"},
                     {palette::alignment, "alignment"},
                     {palette::separation, "separation"},
                     {palette::escape, "escape"}}};
        case Overlay::trails:
            return {"Trails, 20 s",
                    {{palette::prey_trail, "grazer"}, {palette::predator_trail, "predator"}}};
        case Overlay::wind:
            return {
                "Wind",
                {{palette::wind, weather.wind_m_per_s > 0
                                     ? fmt::format("{:.1f} m/s from the {}", weather.wind_m_per_s,
                                                   compass_point(weather.wind_from_degrees))
                                     : "none"}}};
        case Overlay::fear: break;
    }
    return {"Fear, on the coat", {}};
}

void show_entries(const Legend& legend) {
    for (const Legend::Entry& entry : legend.entries) {
        const float side = font(Font::small)->FontSize;
        const Vec2 middle = vec(ImGui::GetCursorScreenPos()) + Vec2{0.4F, 0.55F} * side;
        ImGui::GetWindowDrawList()->AddCircleFilled(im(middle), 0.38F * side, ink(entry.colour));
        ImGui::GetWindowDrawList()->AddCircle(im(middle), 0.38F * side, ink(palette::white, 0.5F));
        ImGui::Dummy({0.6F * side, side});
        ImGui::SameLine();
        text(entry.meaning, Font::small);
        if (&entry != &legend.entries.back()) ImGui::SameLine();
    }
}

/// `colour_at` gives the colour for a share of the way from `first` to `last`.
void show_scale(std::string_view first, std::string_view last, const auto& colour_at) {
    constexpr int steps = 16;
    text(first, Font::small);
    ImGui::SameLine();
    const Vec2 corner = vec(ImGui::GetCursorScreenPos()) + Vec2{0, 0.15F * em()};
    const Vec2 step{std::round(0.25F * em()), 0};
    for (int i = 0; i < steps; ++i) {
        const Vec2 low = corner + step * static_cast<float>(i);
        ImGui::GetWindowDrawList()->AddRectFilled(
            im(low), im(low + step + Vec2{0, 0.65F * em()}),
            ink(colour_at(static_cast<float>(i) / (steps - 1))));
    }
    ImGui::Dummy({step.x * steps, 0});
    ImGui::SameLine();
    text(last, Font::small);
}

void show_colouring(const WorldView& world_view, const std::string& colouring) {
    ImGui::BeginGroup();
    if (const std::optional<GeneScale> scale = scale_of(world_view.scenario, colouring)) {
        faint_text("The gene " + colouring + ", on the coat");
        show_scale(fmt::format("{:.3g}", scale->low), fmt::format("{:.3g}", scale->high),
                   gene_colour);
    } else {
        faint_text("Family, on the coat");
        text("one colour for each mother's line", Font::small);
    }
    ImGui::EndGroup();
}

}  // namespace

Box show_headline(const WorldView& world_view) {
    const Panel panel("headline", Vec2{0.7F, 0.7F} * em(), {0, 0});
    const double time_s = world_view.moment.time_s;
    const Weather& weather = world_view.conditions().weather;
    const auto minutes = static_cast<int>(weather.hour_at(time_s) * 60);
    text(fmt::format("{}  {}", world_view.scenario.name, clock_text(time_s)), Font::heading);
    if (is_imported(world_view.scenario))
        return panel_bounds();  // its hour and weather are unknown
    ImGui::SameLine();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 0.2F * em());
    faint_text(fmt::format(" {:02}:{:02}, {:.0f} °C", minutes / 60, minutes % 60,
                           weather.temperature_at(time_s)));

    const std::vector<std::string> tally = tally_of(world_view);
    for (const std::string& line : tally | std::views::take(most_species_listed)) text(line);
    show_moods(world_view);
    return panel_bounds();
}

Box show_legends(const WorldView& world_view, const ViewSettings& view_settings, Vec2 corner,
                 float most_width) {
    auto shown = view_settings.overlays;
    // Nobody knows how afraid a real animal was.
    shown.at(index(Overlay::fear)) =
        view_settings.tints_by_fear() && !is_imported(world_view.scenario);
    bool first = view_settings.colouring.empty();
    if (first && !index_of(shown, true)) return Box::around(corner);
    const Panel panel("legends", corner, {0, 1});
    if (!first) show_colouring(world_view, view_settings.colouring);
    for (std::size_t i = 0; i < overlay_names.size(); ++i) {
        if (!shown.at(i)) continue;
        const Legend legend = legend_of(static_cast<Overlay>(i), world_view);
        float width = legend.entries.empty() ? 13 * em() : 3 * em();
        for (const auto& entry : legend.entries)
            width += size_of(entry.meaning, Font::small).x + 1.5F * em();
        if (!std::exchange(first, false) && ImGui::GetItemRectMax().x + width < most_width)
            ImGui::SameLine(0, 1.6F * em());
        ImGui::BeginGroup();
        faint_text(legend.title);
        if (legend.entries.empty())
            show_scale("calm", "terrified",
                       [](float fear) { return Colour(fear_colour(fear), 1); });
        show_entries(legend);
        ImGui::EndGroup();
    }
    return panel_bounds();
}

void show_name_tags(const WorldView& world_view, const Shot& shot,
                    const ViewSettings& view_settings) {
    const AnimalId chosen = view_settings.animal.value_or(no_animal);
    std::vector<AnimalId> named;
    if (view_settings.inspector && world_view.present(chosen)) named.push_back(chosen);
    for (const AnimalId id : world_view.ids()) {
        if (named.size() > most_name_tags) break;
        if (world_view.hunts(id) && !index_of(named, id)) named.push_back(id);
    }
    // With many predators the tags would hide the herd.
    if (named.size() > most_name_tags)
        std::erase_if(named, [&](AnimalId id) { return id != chosen; });

    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    std::vector<Box> tags;
    for (const AnimalId id : named) {
        const Vec3 top =
            world_view.herd.position(id) + Vec3(0, 0, 1.35F * world_view.herd.height_m(id));
        const auto pixel = shot.pixel_of(top);
        if (!pixel || (top - shot.eye).length() < 2) continue;
        std::string words = id == chosen ? world_view.name(id) : world_view.species_of(id).name;
        if (world_view.has_brain(id))
            words += ": " + figure::in_plain_words(name_of(world_view.action(id)));
        if (world_view.detail && id < world_view.detail->id_count() &&
            world_view.detail->at(col::deed, id) != Deed::none)
            words += ": " + figure::in_plain_words(
                                deed_names.at(index(world_view.detail->at(col::deed, id))));
        const Vec2 half = size_of(words, Font::small) * 0.5F + Vec2{0.4F, 0.15F} * em();
        const Vec2 middle = *pixel - Vec2{0, half.y + 0.5F * em()};
        const Box tag{middle - half, middle + half};
        if (std::ranges::any_of(tags, [&](const Box& other) { return other.meets(tag); })) continue;
        tags.push_back(tag);
        list.AddRectFilled(im(tag.low), im(tag.high), ink(palette::ink, 0.65F), half.y);
        write(list, middle, {0.5F, 0.5F}, words, ink(palette::white));
    }
}

Box show_banner(std::string_view message) {
    const Panel panel("banner", {screen_size().x / 2, 5.5F * em()}, {0.5F, 0});
    ImGui::PushTextWrapPos(32 * em());
    text(message, Font::heading);
    ImGui::PopTextWrapPos();
    return panel_bounds();
}

}  // namespace skittish::viewer
