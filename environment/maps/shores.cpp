#include "environment/maps/shores.hpp"

namespace skittish {
namespace {

/// From a bank's line to a point that is `gap_m` from its water.
Vec2 landward(const Barrier& bank, float gap_m) {
    return rotated(unit(bank.b - bank.a), {0, -1}) * (bank.radius_m + gap_m);
}

}  // namespace

Shores::Shores(std::span<const Barrier> banks, const Barriers& barriers) {
    for (const Barrier& bank : banks) add_open_parts(bank, barriers);
    if (!banks_.empty()) measure(root());
}

// A fence that follows the water's edge is no obstacle, since an animal drinks through it.
// NOLINTNEXTLINE(misc-no-recursion): each call halves the bank
void Shores::add_open_parts(const Barrier& bank, const Barriers& barriers) {
    constexpr float standing_m = 0.6F;
    constexpr float body_m = 0.3F;
    constexpr float shortest_m = 1;
    const Vec2 from = bank.a + landward(bank, standing_m);
    const Vec2 along = bank.b - bank.a;
    if (barriers.has_room(from, body_m) && barriers.is_clear(from, along, body_m)) {
        const bool goes_on = !banks_.empty() && banks_.back().b == bank.a;
        stretch_of_.push_back(goes_on ? stretch_of_.back()
                                      : static_cast<std::uint32_t>(banks_.size()));
        banks_.push_back(bank);
    } else if (length(along) > shortest_m) {
        const Vec2 middle = bank.a + along * 0.5F;
        add_open_parts({bank.kind, bank.a, middle, bank.radius_m}, barriers);
        add_open_parts({bank.kind, middle, bank.b, bank.radius_m}, barriers);
    }
}

std::array<Shores::Node, 2> Shores::Node::halves() const {
    const std::uint32_t middle = banks.begin + banks.size() / 2;
    return {{{2 * number, {banks.begin, middle}}, {2 * number + 1, {middle, banks.end}}}};
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves the banks
Box Shores::measure(const Node& node) {
    Box box = banks_[node.banks.begin].bounds();
    if (node.is_leaf()) {
        for (std::uint32_t bank = node.banks.begin; bank < node.banks.end; ++bank)
            box = box.joined(banks_[bank].bounds());
    } else {
        for (const Node& half : node.halves()) box = box.joined(measure(half));
    }
    boxes_.resize(std::max<std::size_t>(boxes_.size(), node.number + 1));
    return boxes_[node.number] = box;
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves the banks
void Shores::search(const Node& node, Vec2 point, std::size_t count,
                    std::vector<Found>& found) const {
    const auto distance_m = [&](const Node& one) {
        return length(boxes_[one.number].nearest(point) - point);
    };
    if (found.size() == count && distance_m(node) > found.back().distance_m) return;
    if (!node.is_leaf()) {
        auto [nearer, farther] = node.halves();
        if (distance_m(farther) < distance_m(nearer)) std::swap(nearer, farther);
        search(nearer, point, count, found);
        search(farther, point, count, found);
        return;
    }
    for (std::uint32_t bank = node.banks.begin; bank < node.banks.end; ++bank) {
        // The two banks of a stream share a line, so each is measured on its own side.
        const Barrier& line = banks_[bank];
        const Found next{length(line.nearest(point) + landward(line, 0) - point), bank};
        const auto rival = std::ranges::find(
            found, stretch_of_[bank], [this](const Found& one) { return stretch_of_[one.bank]; });
        if (rival != found.end() && *rival < next) continue;
        if (rival != found.end()) found.erase(rival);
        found.insert(std::ranges::lower_bound(found, next), next);
        if (found.size() > count) found.pop_back();
    }
}

std::uint32_t Shores::nearest(Vec2 point) const {
    static thread_local std::vector<Found> found;
    found.clear();
    search(root(), point, 1, found);
    return found.front().bank;
}

std::vector<Vec2> Shores::drinking_places(Vec2 point, float gap_m, std::size_t count) const {
    std::vector<Found> found;
    if (!banks_.empty()) search(root(), point, count, found);
    std::vector<Vec2> places(found.size());
    std::ranges::transform(found, places.begin(), [&](const Found& one) {
        return banks_[one.bank].nearest(point) + landward(banks_[one.bank], gap_m);
    });
    return places;
}

}  // namespace skittish
