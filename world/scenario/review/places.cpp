// Animals and goals that cannot be where the file puts them.
#include <fmt/core.h>

#include "world/scenario/elements.hpp"
#include "world/scenario/pens.hpp"
#include "world/scenario/review/review.hpp"

namespace skittish::review {
namespace {

/// The pond, rock or trunk that covers all of a disc, in words, or nothing.
std::string what_covers(const Barriers& barriers, Vec2 centre, float radius_m) {
    const Barrier* const barrier = barriers.touched(centre, 0);
    if (barrier == nullptr || barrier->a != barrier->b ||
        length(centre - barrier->a) + radius_m >= barrier->radius_m)
        return "";
    std::string_view tag = "rock";
    if (barrier->kind == Barrier::Kind::water) tag = "water";
    if (barrier->kind == Barrier::Kind::tree) tag = "tree";
    return fmt::format("the <{}> of radius {:g} at x={:g} y={:g}", tag, barrier->radius_m,
                       barrier->a.x, barrier->a.y);
}

void review_start(const xml::Element& element, const Group& group, const Barriers& barriers,
                  Findings& findings) {
    // A herd may well stand round a pond or a rock that is much smaller than itself.
    const float half_m =
        group.size_m ? std::max(group.size_m->x, group.size_m->y) / 2 : group.radius_m.value_or(0);
    std::string cover = what_covers(barriers, group.centre, half_m / 2);
    if (group.has_centre && barriers.is_closed(group.centre))
        cover = "a lake or a cliff of the map";
    if (cover.empty()) return;
    findings.add(element, fmt::format("is in {}, and so starts beside it; expected an x and a y "
                                      "on open ground",
                                      cover));
}

/// Of a rectangle, by a sample.
float share_within(const Enclosure& ground, const Box& area) {
    constexpr int across = 10;
    int within = 0;
    for (int row = 0; row < across; ++row) {
        for (int column = 0; column < across; ++column) {
            const Vec2 steps{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F};
            const Vec2 offset{area.size().x * steps.x / across, area.size().y * steps.y / across};
            if (ground.contains(area.low + offset)) ++within;
        }
    }
    return static_cast<float>(within) / (across * across);
}

void review_pen(const xml::Element& element, const Group& group, const Model& model,
                Findings& findings) {
    const std::optional<Pen> pen = pen_of(model, group, group.centre);
    if (!pen) return;
    if (group.size_m) {
        const Box& bounds = model.fences.bounds();
        const Vec2 half = *group.size_m * 0.5F;
        const float share = share_within(pen->ground, {bounds.nearest(group.centre - half),
                                                       bounds.nearest(group.centre + half)});
        if (share > 0.9F) return;
        findings.add(
            element,
            fmt::format("has about {:.0f}% of its width and depth across a fence or a wall "
                        "from its centre; with a radius instead, all would start on one side",
                        100 * (1 - share)));
    } else if (!pen->has_room()) {
        findings.add(
            element,
            fmt::format("needs {:.0f} m² to stand in, and the fences round its centre hold "
                        "about {:.0f} m², so some start outside; expected a smaller count "
                        "or a larger pen",
                        std::ceil(pen->needed_m2), std::floor(pen->ground.area_m2())));
    }
}

void review_destination(const xml::Element& element, Disc disc, const Barriers& barriers,
                        Findings& findings) {
    const std::string cover = what_covers(barriers, disc.centre, disc.radius_m);
    if (cover.empty()) return;
    findings.add(element, fmt::format("is in {}, where no animal can go; expected an x and a y on "
                                      "open ground",
                                      cover));
}

}  // namespace

void of_places(const ScenarioFile& file, const Model& model) {
    const Barriers& barriers = model.land.barriers;
    Findings findings(*file.warnings);
    for (std::size_t i = 0; i < file.groups.size(); ++i) {
        const Group& group = model.groups[i];
        if (group.mover() != Mover::legs || group.count == 0) continue;
        if (!model.random_placement && !group.inside) {
            review_start(file.groups[i], group, barriers, findings);
            review_pen(file.groups[i], group, model, findings);
        }
        const std::vector<xml::Element> goals = file.groups[i].children({"goal"});
        for (std::size_t k = 0; k < goals.size(); ++k) {
            const Goal& goal = group.goals[k];
            review_destination(goals[k], {goal.place, goal.radius_m}, barriers, findings);
        }
    }
    for (const xml::Element& fold : file.root.children({"fold"})) {
        Disc disc{read_point(fold, "x", "y")};
        fold.read("radius", disc.radius_m, radii);
        review_destination(fold, disc, barriers, findings);
    }
    findings.finish();
}

}  // namespace skittish::review
