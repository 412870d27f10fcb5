// Barriers, gates and landmarks that are where they can have no effect.
#include <fmt/core.h>

#include "world/scenario/elements.hpp"
#include "world/scenario/review/review.hpp"

namespace skittish::review {
namespace {

bool lies_outside(const Barrier& barrier, const Box& field) {
    if (barrier.a == barrier.b)
        return length(field.nearest(barrier.a) - barrier.a) > barrier.radius_m;
    return !barrier.bounds().meets(field);
}

std::string outside_message(const Box& field) {
    return fmt::format(
        "lies outside the field, where no animal can go; expected x from {:g} to {:g} and y from "
        "{:g} to {:g}, since 0,0 is the field's centre, or else a larger <field>",
        field.low.x, field.high.x, field.low.y, field.high.y);
}

/// Whether a lamb could pass some part of the gate while it is open.
bool is_passable(const Gate& gate, const Barriers& barriers) {
    constexpr int tries = 16;
    for (int i = 1; i < tries; ++i) {
        const Vec2 place = gate.a + (gate.b - gate.a) * (static_cast<float>(i) / tries);
        if (barriers.has_room(place, 0.1F)) return true;
    }
    return false;
}

/// What is wrong with a gate, or nothing.
std::string fault_of(const Gate& gate, std::span<const Gate> all, const Barriers& barriers) {
    constexpr float widest_gap_m = 0.5F;
    const Box& bounds = barriers.bounds();
    const Vec2 middle = (gate.a + gate.b) * 0.5F;
    if (!Box::around(gate.a, gate.b).meets(bounds)) return outside_message(bounds);
    if (!bounds.grown(-0.1F).contains(middle)) {
        return "is on the edge of the field, which never opens; draw a <fence> inside a larger "
               "<field>, and lay the gate along that";
    }
    if (!is_passable(gate, barriers))
        return "is blocked even when it is open; move it clear of rocks, trees, water and walls";
    for (const Vec2 post : {gate.a, gate.b}) {
        const auto meets_post = [&](const Gate& other) {
            const Barrier bar{Barrier::Kind::gate, other.a, other.b, 0};
            return &other != &gate && length(bar.nearest(post) - post) < widest_gap_m;
        };
        if (!barriers.has_room(post, widest_gap_m) || std::ranges::any_of(all, meets_post))
            continue;
        return fmt::format(
            "joins nothing at x={:g} y={:g}, so animals can walk round it; expected both of its "
            "ends on a fence or a wall",
            post.x, post.y);
    }
    return "";
}

}  // namespace

void of_barriers(const ScenarioFile& file, const Landscape& land) {
    Findings findings(*file.warnings);
    const std::vector<xml::Element> elements = file.root.children(barrier_elements);
    for (std::size_t i = 0; i < elements.size(); ++i) {
        const Barrier& barrier = land.barriers.all()[i];
        const bool is_line = elements[i].name() == "wall" || elements[i].name() == "fence";
        if (is_line && barrier.a == barrier.b)
            findings.add(elements[i], "has no length; expected x1 and y1 apart from x2 and y2");
        else if (land.fenced && lies_outside(barrier, land.field))
            findings.add(elements[i], outside_message(land.field));
    }
    for (const xml::Element& mark : file.root.children({"fold", "ring", "beacon"})) {
        if (land.fenced && !land.field.contains(read_point(mark, "x", "y")))
            findings.add(mark, outside_message(land.field));
    }
    findings.finish();
}

void of_gates(const ScenarioFile& file, std::span<const Gate> gates, const Barriers& barriers) {
    Findings findings(*file.warnings);
    const std::vector<xml::Element> elements = file.root.children({"gate"});
    for (std::size_t i = 0; i < gates.size(); ++i) {
        const std::string fault = fault_of(gates[i], gates, barriers);
        if (!fault.empty()) findings.add(elements[i], fault);
    }
    findings.finish();
}

}  // namespace skittish::review
