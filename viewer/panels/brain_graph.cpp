#include "viewer/panels/brain_graph.hpp"

#include <fmt/core.h>

#include <numeric>

#include "figure/words.hpp"
#include "viewer/panels/widgets.hpp"

namespace skittish::viewer {
namespace {

using brain::Part;
using brain::Program;

constexpr auto column_titles =
    std::to_array<std::string_view>({"senses", "needs, emotions", "aims", "plans", "actions"});
/// As shares of the graph's width. The senses have the longest names.
constexpr std::array<float, column_titles.size()> column_widths{0.19F, 0.165F, 0.14F, 0.155F,
                                                                0.15F};

std::size_t column_of(Part part) { return index(part) - (part >= Part::emotion ? 1 : 0); }

std::uint32_t colour_of(float signal) { return signal < 0 ? palette::sky_blue : palette::orange; }

/// Each unit's box, with the graph's top left at (0, 0). Returns the graph's height.
float lay_out(const Program& program, float width, std::vector<Box>& boxes) {
    std::array<float, column_titles.size()> counts{};
    for (const Program::Unit& unit : program.units) ++counts.at(column_of(unit.part));
    const float row = std::round(0.98F * em());
    const float height = row * std::max(std::ranges::max(counts), 8.0F);
    const float gap =
        (1 - std::reduce(column_widths.begin(), column_widths.end())) / (column_widths.size() - 1);
    std::array<float, column_titles.size()> lefts{};
    for (std::size_t column = 1; column < lefts.size(); ++column)
        lefts.at(column) = lefts.at(column - 1) + column_widths.at(column - 1) + gap;

    std::array<float, column_titles.size()> placed{};
    for (const Program::Unit& unit : program.units) {
        const std::size_t column = column_of(unit.part);
        const float middle = height * (placed.at(column)++ + 0.5F) / counts.at(column);
        const Vec2 low{std::round(width * lefts.at(column)), std::round(middle - row / 2)};
        boxes.push_back({low, low + Vec2{width * column_widths.at(column), row - 1}});
    }
    return height;
}

void draw_link(ImDrawList& list, const Box& from, const Box& to, float flow, bool pointed_at) {
    const Vec2 start{from.high.x, (from.low.y + from.high.y) / 2};
    // A link within a column loops out to the right and back.
    const bool loops = to.low.x < from.high.x;
    const Vec2 end{loops ? to.high.x : to.low.x, (to.low.y + to.high.y) / 2};
    const Vec2 bend{loops ? 0.8F * em() : (end.x - start.x) / 2, 0};
    const float strength = std::min(std::abs(flow), 1.0F);
    const ImU32 colour = strength < 0.02F
                             ? ink(palette::white, pointed_at ? 0.7F : 0.09F)
                             : ink(colour_of(flow), pointed_at ? 1 : 0.2F + 0.75F * strength);
    list.AddBezierCubic(im(start), im(start + bend), im(loops ? end + bend : end - bend), im(end),
                        colour, 1 + 1.6F * strength, 14);
}

void draw_unit(ImDrawList& list, const Box& box, std::string_view name, float signal) {
    const float glow = std::min(std::abs(signal), 1.0F);
    const float rounding = 0.25F * em();
    list.AddRectFilled(im(box.low), im(box.high),
                       ink(mixed(rgb(0x27333A), rgb(colour_of(signal)), glow)), rounding);
    list.PushClipRect(im(box.low), im(box.high), true);
    const bool fits = size_of(name, Font::small).x < box.size().x;
    write(list, {fits ? (box.low.x + box.high.x) / 2 : box.low.x, (box.low.y + box.high.y) / 2},
          {fits ? 0.5F : 0, 0.5F}, name,
          glow > 0.6F ? ink(palette::ink) : ink(palette::white, 0.6F + glow));
    list.PopClipRect();
}

void mark_unit(ImDrawList& list, const Box& box, std::string_view title, float alpha) {
    const Box frame = box.grown(2);
    list.AddRect(im(frame.low), im(frame.high), ink(palette::white, alpha), 0.35F * em(), 0, 1.5F);
    write(list, {(box.low.x + box.high.x) / 2, frame.high.y}, {0.5F, 0}, title,
          ink(palette::white, alpha));
}

}  // namespace

void show_brain_graph(const Insight& insight, float width) {
    const Program& program = *insight.program;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::vector<Box> boxes;
    const float height = lay_out(program, width, boxes);
    const Vec2 corner = vec(ImGui::GetCursorScreenPos()) + Vec2{0, 1.15F * em()};
    ImGui::Dummy({width, height + 1.15F * em()});

    std::optional<std::size_t> pointed_at;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        boxes[i] = {boxes[i].low + corner, boxes[i].high + corner};
        if (ImGui::IsItemHovered() && boxes[i].contains(vec(ImGui::GetMousePos()))) pointed_at = i;
        const std::size_t column = column_of(program.units[i].part);
        if (i > 0 && column == column_of(program.units[i - 1].part)) continue;
        write(list, {(boxes[i].low.x + boxes[i].high.x) / 2, corner.y - 0.2F * em()}, {0.5F, 1},
              column_titles.at(column), ImGui::GetColorU32(ImGuiCol_TextDisabled));
    }
    for (std::size_t to = 0; to < boxes.size(); ++to) {
        for (const Program::Input& input : program.inputs_of(program.units[to])) {
            const float gate = input.times == Program::none ? 1 : insight.signals[input.times];
            const float flow = insight.own(input.weight) * insight.signals[input.from] * gate;
            for (const std::size_t from : {input.from, input.times}) {
                if (from == Program::none) continue;
                draw_link(list, boxes[from], boxes[to], flow,
                          pointed_at == to || pointed_at == from);
            }
        }
    }
    for (std::size_t i = 0; i < boxes.size(); ++i)
        draw_unit(list, boxes[i], figure::in_plain_words(program.units[i].name),
                  insight.signals[i]);
    mark_unit(list, boxes[insight.winner], "winner", 1);
    if (insight.runner_up) mark_unit(list, boxes[*insight.runner_up], "runner-up", 0.55F);
    if (pointed_at) show_unit_tooltip(insight, *pointed_at);
}

void show_unit_tooltip(const Insight& insight, std::size_t unit) {
    const std::string& name = insight.program->units[unit].name;
    ImGui::BeginTooltip();
    text(fmt::format("{} {:.3f}", figure::in_plain_words(name), insight.signals[unit]));
    faint_text(fmt::format("name=\"{}\" in the brain's file", name));
    ImGui::EndTooltip();
}

}  // namespace skittish::viewer
