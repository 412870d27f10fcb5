#include "world/troupes/drill.hpp"

#include <numeric>
#include <utility>

#include "common/limits.hpp"
#include "environment/shapes/matching.hpp"

namespace skittish {
namespace {

/// Farther than this from its place, in its own radii, an animal is not yet there.
constexpr float astray_radii = 2;

}  // namespace

Drill::Drill(const Group& group, AnimalId first)
    : group_(&group), first_(first), slots_(group.count), starts_(group.count) {
    std::iota(slots_.begin(), slots_.end(), 0U);
}

const Formation* Drill::formation_at(const Context& context) const {
    const auto has_come = [&](double time_s) {
        return time_s * context.tick_rate_hz - 1e-6 <= context.tick;
    };
    const auto next = std::ranges::partition_point(group_->formations, has_come, &Formation::at_s);
    if (next == group_->formations.begin() || has_come(std::prev(next)->until_s)) return nullptr;
    return &*std::prev(next);
}

void Drill::cue(const Context& context, Herd& herd, float middle_m) {
    formation_ = formation_at(context);
    goals_.clear();
    if (formation_ == nullptr) {
        if (!group_->itinerary.goals.empty()) return;
        std::fill_n(herd.sense(Sense::goal).begin() + first_, group_->count, 0.0F);
        std::fill_n(herd.goals.radius_m.begin() + first_, group_->count, 0.0F);
        return;
    }
    height_m_ = formation_->height_m.value_or(middle_m);
    const auto number = static_cast<std::uint32_t>(formation_ - group_->formations.data() + 1);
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
        goals_.push_back(flight::mixed(starts_[member], place(slots_[member]), done));
    std::fill_n(herd.sense(Sense::goal).begin() + first_, group_->count, 1.0F);
    if (!group_->flying) direct_walkers(context, herd);
}

flight::Vec3 Drill::place(std::uint32_t slot) const {
    return formation_->places[slot] + flight::Vec3{0, 0, height_m_};
}

/// Height means nothing to a walker's place.
flight::Vec3 Drill::body(const Herd& herd, std::uint32_t member) const {
    const AnimalId id = first_ + member;
    return flight::raised(herd.bodies.position[id], group_->flying ? herd.bodies.z[id] : height_m_);
}

bool Drill::is_astray(const Herd& herd, std::uint32_t member) const {
    return herd.bodies.alive[first_ + member] != 0 &&
           length(place(slots_[member]) - body(herd, member)) >
               astray_radii * herd.bodies.radius_m[first_ + member];
}

/// `members` share out their own places again, so that their ways to them do not cross.
void Drill::share_out(const Herd& herd, std::span<const std::uint32_t> members) {
    std::vector<Vec2> from;
    std::vector<Vec2> to;
    std::vector<std::uint32_t> slots;
    for (const std::uint32_t member : members) {
        from.push_back(formation_->in_view(body(herd, member)));
        to.push_back(formation_->in_view(place(slots_[member])));
        slots.push_back(slots_[member]);
    }
    const std::vector<std::uint32_t> matches = shapes::match_without_crossing(from, to);
    for (std::size_t i = 0; i < members.size(); ++i) slots_[members[i]] = slots[matches[i]];
}

void Drill::begin(const Herd& herd) {
    std::vector<std::uint32_t> living;
    for (std::uint32_t member = 0; member < group_->count; ++member) {
        starts_[member] = body(herd, member);
        if (herd.bodies.alive[first_ + member] != 0) living.push_back(member);
    }
    share_out(herd, living);
}

/// As animals calm after a scare, those that were driven off take whichever places lie best.
void Drill::rally(const Herd& herd) {
    const auto actions = std::span(herd.action).subspan(first_, group_->count);
    const auto fleeing = static_cast<std::uint32_t>(std::ranges::count(actions, Action::flee));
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
void Drill::trade_places(const Context& context, const Herd& herd) {
    const Bodies& bodies = herd.bodies;
    const auto cost = [&](std::uint32_t walker, std::uint32_t owner) {
        return length_squared((place(slots_[owner]) - body(herd, walker)).plan());
    };
    const float slow_m_per_s = context.conditions.species[group_->species].motion.walk_m_per_s / 2;
    for (std::uint32_t member = 0; member < group_->count; ++member) {
        const AnimalId id = first_ + member;
        if (!is_astray(herd, member) || length(bodies.velocity[id]) > slow_m_per_s) continue;
        const Box touching = Box::around(bodies.position[id]).grown(4 * bodies.radius_m[id]);
        const Span rows = herd.crowd.strips_in(touching);
        for (std::size_t row = rows.begin; row < rows.end; ++row) {
            const Span near = herd.crowd.items_in(row, touching);
            for (std::size_t i = near.begin; i < near.end; ++i) {
                const std::uint32_t other = herd.crowd.ids[i] - first_;
                if (other < group_->count && touching.contains(herd.crowd.position[i]) &&
                    cost(member, other) + cost(other, member) <
                        0.99F * (cost(member, member) + cost(other, other)))
                    std::swap(slots_[member], slots_[other]);
            }
        }
    }
}

void Drill::direct_walkers(const Context& context, Herd& herd) const {
    /// Within this of its place, an animal gives up its personal space, which may be wider than
    /// the formation's spacing.
    constexpr float closing_m = 3;
    for (std::uint32_t member = 0; member < group_->count; ++member) {
        const AnimalId id = first_ + member;
        const float radius_m = herd.bodies.radius_m[id];
        const Vec2 goal = context.land.barriers.pushed_out(goals_[member].plan(), radius_m);
        herd.goals.place.set(id, goal);
        herd.goals.radius_m[id] = radius_m / 2;
        herd.goals.m_per_s[id] = 0;
        if (herd.action[id] != Action::travel || herd.around.clearance_m[id] < 0) continue;
        const float left = std::min(length(goal - herd.bodies.position[id]) / closing_m, 1.0F);
        herd.around.separation.set(id, herd.around.separation[id] * (left * left));
    }
}

void Drill::save(Checkpoint& checkpoint) const {
    const std::string name = "formation." + std::to_string(first_);
    checkpoint.put(name + ".progress", std::vector{begun_, fleeing_});
    checkpoint.put(name + ".slots", slots_);
    std::vector<float> starts;
    for (const auto [x, y, z] : starts_) starts.insert(starts.end(), {x, y, z});
    checkpoint.put(name + ".starts", starts);
}

void Drill::restore(const Checkpoint& checkpoint) {
    const std::string name = "formation." + std::to_string(first_);
    std::vector<std::uint32_t> progress(2);
    std::vector<float> starts(3 * starts_.size());
    checkpoint.fill(name + ".progress", progress);
    checkpoint.fill(name + ".slots", slots_);
    checkpoint.fill(name + ".starts", starts);
    if (!std::ranges::all_of(slots_, [this](std::uint32_t slot) { return slot < slots_.size(); }) ||
        !std::ranges::all_of(starts,
                             [](float x) { return std::abs(x) <= 2 * limits::field_side_m; }))
        throw Malformed(name + " has an impossible place");
    begun_ = progress[0];
    fleeing_ = progress[1];
    for (std::size_t i = 0; i < starts_.size(); ++i)
        starts_[i] = {starts[3 * i], starts[3 * i + 1], starts[3 * i + 2]};
}

}  // namespace skittish
