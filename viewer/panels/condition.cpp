#include "viewer/panels/condition.hpp"

#include <fmt/core.h>

#include <utility>

#include "viewer/panels/widgets.hpp"
#include "viewer/world_view.hpp"
#include "world/insight.hpp"
#include "world/modules/generations/life_cycle.hpp"

namespace skittish::viewer {
namespace {

std::string describe_body(const WorldView& world_view, const World& world, AnimalId id) {
    std::string words;
    if (world_view.species_of(id).stamina)
        words += fmt::format("Strength {:.0f}%. ", 100 * world.at(col::strength, id));
    if (const float illness = world.at(col::illness, id); illness > 0)
        words += fmt::format("Illness {:.0f}%. ", 100 * illness);
    float route_m = 0;
    Vec2 from = world.at(col::position, id);
    for (const Vec2 to : world.route_of(id)) route_m += length(to - std::exchange(from, to));
    if (world.at(col::no_route, id) > 0) return words + "It has no route.";
    return route_m > 0 ? words + fmt::format("Its route is {:.0f} m long.", route_m) : words;
}

/// "Female, 310 s old, of generation 4; mother 52, father 17. Condition 83%. Pregnant."
std::string describe_life(const World& world, AnimalId id) {
    const bool is_female = world.at(col::sex, id) == Sex::female;
    std::string words =
        fmt::format("{}, {:.0f} s old, ", is_female ? "Female" : "Male", world.at(col::age_s, id));
    words +=
        world.at(col::mother, id) == no_animal
            ? "a founder"
            : fmt::format("of generation {}; mother {}, father {}", world.at(col::generation, id),
                          world.at(col::mother, id), world.at(col::father, id));
    words += fmt::format(". Condition {:.0f}%.", 100 * world.sense_of(id, "condition"));
    return world.at(col::mate, id) == no_animal ? words : words + " Pregnant.";
}

std::string describe_genes(const WorldView& world_view, AnimalId id) {
    std::string words;
    // Dear ImGui would wrap a line at the point of a number.
    constexpr std::size_t in_a_line = 3;
    for (std::size_t number = 0; const Gene& gene : genes_of(world_view.species_of(id))) {
        const char* const gap = number % in_a_line == 0 ? ",\n" : ", ";
        words += fmt::format("{}{} {:.3g}", number == 0 ? "Genes: " : gap, gene.name,
                             world_view.gene(number, id));
        ++number;
    }
    return words;
}

/// A row for each individual, and in it a bar from the middle of each range.
void show_memories(const WorldView& world_view, const std::vector<Recollection>& memories,
                   float width) {
    const float column = width / 5;
    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    const auto middle_of = [&](std::size_t row, std::size_t range) {
        return corner + Vec2{column * (static_cast<float>(range) + 1.5F),
                             em() * (static_cast<float>(row) + 0.5F)};
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 faint = ImGui::GetColorU32(ImGuiCol_TextDisabled);
    write(list, {corner.x, middle_of(0, 0).y}, {0, 0.5F}, "It remembers", faint);
    for (std::size_t range = 0; range < brain::range_names.size(); ++range)
        write(list, middle_of(0, range), {0.5F, 0.5F}, brain::range_names.at(range), faint);
    for (std::size_t row = 1; row <= memories.size(); ++row) {
        const auto& [who, centroid] = memories[row - 1];
        if (who < world_view.status.ids)
            write(list, {corner.x, middle_of(row, 0).y}, {0, 0.5F}, world_view.name(who),
                  ink(palette::white));
        for (std::size_t range = 0; range < centroid.size(); ++range) {
            const Vec2 middle = middle_of(row, range);
            const Vec2 half{0.45F * column, 0};
            list.AddLine(im(middle - half), im(middle + half), ink(palette::white, 0.1F),
                         0.6F * em());
            list.AddLine(im(middle), im(middle + half * centroid.at(range)),
                         ink(centroid.at(range) > 0 ? palette::orange : palette::sky_blue),
                         0.6F * em());
        }
    }
    ImGui::Dummy({width, em() * static_cast<float>(memories.size() + 1)});
}

}  // namespace

void show_condition(const WorldView& world_view, const World& world, AnimalId id, float width) {
    const bool breeds = world_view.breeds(id);
    ImGui::PushTextWrapPos(0);
    for (const std::string& words :
         {breeds ? describe_life(world, id) : "", breeds ? describe_genes(world_view, id) : "",
          describe_body(world_view, world, id)}) {
        if (!words.empty()) faint_text(words);
    }
    ImGui::PopTextWrapPos();
    const std::vector<Recollection> memories = memories_of(world, id);
    if (!memories.empty()) show_memories(world_view, memories, width);
}

}  // namespace skittish::viewer
