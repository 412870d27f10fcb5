#include "world/modules/formations/control.hpp"

#include <numeric>
#include <utility>

#include "common/limits.hpp"
#include "common/maths/strips.hpp"
#include "environment/shapes/matching.hpp"

namespace skittish {
namespace {

/// Farther than this from its place, in its own radii, an animal is not yet there.
constexpr float astray_radii = 2;

}  // namespace

FormationControl::FormationControl(const Group& group,
                                   std::shared_ptr<const std::vector<Formation>> formations)
    : group_(&group),
      formations_(std::move(formations)),
      places_(group.count),
      starts_(group.count) {
    std::iota(places_.begin(), places_.end(), 0U);
}

const Formation* FormationControl::formation_at(const Context& context) const {
    const auto has_come = [&](double time_s) {
        return time_s * context.tick_rate_hz - 1e-6 <= context.tick;
    };
    const auto next = std::ranges::partition_point(*formations_, has_come, &Formation::at_s);
    if (next == formations_->begin() || has_come(std::prev(next)->until_s)) return nullptr;
    return &*std::prev(next);
}

void FormationControl::cue(const Context& context, const Forming& herd, float middle_m) {
    slots_.clear();
    for (AnimalId id = group_->first; id < group_->end(); ++id) slots_.push_back(herd.slot_of(id));
    formation_ = formation_at(context);
    goals_.clear();
    if (formation_ == nullptr) {
        if (!group_->goals.empty()) return;
        for (const Slot slot : slots_)
            herd[col::goal_due][slot] = herd[col::goal_radius_m][slot] = 0;
        return;
    }
    height_m_ = formation_->height_m.value_or(middle_m);
    const auto number = static_cast<std::uint32_t>(formation_ - formations_->data() + 1);
    if (std::exchange(begun_, number) != number) begin(herd);

    const double elapsed_s = std::max(context.time_s() - formation_->at_s, 0.0);
    const bool morphing = elapsed_s < formation_->morph_s;
    const Tick ticks_a_second = static_cast<Tick>(std::lround(context.tick_rate_hz));
    if (context.tick % ticks_a_second == 0) {
        rally(herd);
        if (!morphing && !group_->flying) trade_places(context, herd);
    }

    const float done = morphing ? static_cast<float>(elapsed_s / formation_->morph_s) : 1;
    for (std::uint32_t member = 0; member < group_->count; ++member)
        goals_.push_back(flight::mixed(starts_[member], place(places_[member]), done));
    direct(context, herd);
}

flight::Vec3 FormationControl::place(std::uint32_t number) const {
    return formation_->places[number] + flight::Vec3{0, 0, height_m_};
}

/// Height means nothing to a walker's place.
flight::Vec3 FormationControl::body(const Forming& herd, std::uint32_t member) const {
    const Slot slot = slots_[member];
    return flight::raised(herd[col::position][slot],
                          group_->flying ? herd[col::z][slot] : height_m_);
}

bool FormationControl::is_astray(const Forming& herd, std::uint32_t member) const {
    return herd[col::alive][slots_[member]] != 0 &&
           length(place(places_[member]) - body(herd, member)) >
               astray_radii * herd[col::radius_m][slots_[member]];
}

/// `members` share out their own places again, so that their ways to them do not cross.
void FormationControl::share_out(const Forming& herd, std::span<const std::uint32_t> members) {
    std::vector<Vec2> from;
    std::vector<Vec2> to;
    std::vector<std::uint32_t> numbers;
    for (const std::uint32_t member : members) {
        from.push_back(formation_->in_view(body(herd, member)));
        to.push_back(formation_->in_view(place(places_[member])));
        numbers.push_back(places_[member]);
    }
    const std::vector<std::uint32_t> matches = shapes::match_without_crossing(from, to);
    for (std::size_t i = 0; i < members.size(); ++i) places_[members[i]] = numbers[matches[i]];
}

void FormationControl::begin(const Forming& herd) {
    std::vector<std::uint32_t> living;
    for (std::uint32_t member = 0; member < group_->count; ++member) {
        starts_[member] = body(herd, member);
        if (herd[col::alive][slots_[member]] != 0) living.push_back(member);
    }
    share_out(herd, living);
}

/// As animals calm after a scare, those that were driven off take whichever places lie best.
void FormationControl::rally(const Forming& herd) {
    const auto fleeing = static_cast<std::uint32_t>(std::ranges::count(
        slots_, Action::flee, [&](Slot slot) { return herd[col::action][slot]; }));
    if (std::exchange(fleeing_, fleeing) <= fleeing) return;
    std::vector<std::uint32_t> astray;
    for (std::uint32_t member = 0; member < group_->count; ++member) {
        if (is_astray(herd, member)) astray.push_back(member);
    }
    share_out(herd, astray);
}

// A walker that is held up changes places with one that it touches, if that shortens the sum of
// their squared ways. So none is shut out by those who came first, and as that sum only falls, the
// trading ends.
void FormationControl::trade_places(const Context& context, const Forming& herd) {
    constexpr float strip_m = 3;
    std::vector<Slot> living = slots_;
    std::erase_if(living, [&](Slot slot) { return herd[col::alive][slot] == 0; });
    Strips crowd;
    crowd.sort(living, herd[col::position], herd.ids(), strip_m, context.threads);
    const auto cost = [&](std::uint32_t walker, std::uint32_t owner) {
        return length_squared((place(places_[owner]) - body(herd, walker)).plan());
    };
    const float slow_m_per_s =
        context.conditions.species[group_->species].motion.walk_m_per_s.usual / 2;
    for (std::uint32_t member = 0; member < group_->count; ++member) {
        const Slot slot = slots_[member];
        if (!is_astray(herd, member) || length(herd[col::velocity][slot]) > slow_m_per_s) continue;
        const Box touching =
            Box::around(herd[col::position][slot]).grown(4 * herd[col::radius_m][slot]);
        const Span rows = crowd.strips_in(touching);
        for (std::size_t row = rows.begin; row < rows.end; ++row) {
            const Span near = crowd.items_in(row, touching);
            for (std::size_t i = near.begin; i < near.end; ++i) {
                const std::uint32_t other = herd.id(crowd.slots[i]) - group_->first;
                if (touching.contains(crowd.position[i]) &&
                    cost(member, other) + cost(other, member) <
                        0.99F * (cost(member, member) + cost(other, other)))
                    std::swap(places_[member], places_[other]);
            }
        }
    }
}

void FormationControl::direct(const Context& context, const Forming& herd) const {
    /// Within this of its place, an animal gives up its personal space, which may be wider than
    /// the formation's spacing.
    constexpr float closing_m = 3;
    for (std::uint32_t member = 0; member < group_->count; ++member) {
        const Slot slot = slots_[member];
        const float radius_m = herd[col::radius_m][slot];
        const Vec2 due = goals_[member].plan();
        const Vec2 goal = group_->flying ? due : context.land.barriers.pushed_out(due, radius_m);
        herd[col::goal_due][slot] = 1;
        herd[col::goal_z][slot] = goals_[member].z;
        herd[col::goal_place].set(slot, goal);
        herd[col::goal_radius_m][slot] = radius_m / 2;
        herd[col::goal_m_per_s][slot] = 0;
        if (group_->flying || herd[col::action][slot] != Action::travel ||
            herd[col::clearance_m][slot] < 0)
            continue;
        const float left = std::min(length(goal - herd[col::position][slot]) / closing_m, 1.0F);
        herd[col::separation].set(slot, herd[col::separation][slot] * (left * left));
    }
}

void FormationControl::save(Chunk& chunk) const {
    const std::string name = "formation." + std::to_string(group_->first);
    chunk.put(name + ".progress", std::vector{begun_, fleeing_});
    chunk.put(name + ".slots", places_);
    std::vector<float> starts;
    for (const auto [x, y, z] : starts_) starts.insert(starts.end(), {x, y, z});
    chunk.put(name + ".starts", starts);
}

void FormationControl::restore(const Chunk& chunk) {
    const std::string name = "formation." + std::to_string(group_->first);
    std::vector<std::uint32_t> progress(2);
    std::vector<float> starts(3 * starts_.size());
    chunk.fill(name + ".progress", progress);
    chunk.fill(name + ".slots", places_);
    chunk.fill(name + ".starts", starts);
    if (!std::ranges::all_of(places_,
                             [this](std::uint32_t number) { return number < places_.size(); }) ||
        !std::ranges::all_of(starts,
                             [](float x) { return std::abs(x) <= 2 * limits::field_side_m; }))
        throw Malformed(name + " has an impossible place");
    begun_ = progress[0];
    fleeing_ = progress[1];
    for (std::size_t i = 0; i < starts_.size(); ++i)
        starts_[i] = {starts[3 * i], starts[3 * i + 1], starts[3 * i + 2]};
}

}  // namespace skittish
