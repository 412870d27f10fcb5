#include "body/ways/journey.hpp"

#include "common/limits.hpp"

namespace skittish {

// Journeys differ in length, so they are laid end to end in two arrays: whole numbers, and metres
// and seconds.
void Journeys::save(std::span<const AnimalId> ids, Chunk& chunk) const {
    std::vector<std::uint32_t> counts;
    std::vector<float> values;
    for (const auto& [key, journey] : all) {
        if (!std::ranges::binary_search(ids, key.first)) continue;
        counts.insert(counts.end(),
                      {key.first, static_cast<std::uint32_t>(key.second), journey.stale ? 1U : 0U,
                       static_cast<std::uint32_t>(journey.route.size()),
                       static_cast<std::uint32_t>(journey.shunned.size())});
        values.insert(values.end(), {journey.planned_from.x, journey.planned_from.y,
                                     journey.planned_to.x, journey.planned_to.y});
        for (const Vec2 place : journey.route) values.insert(values.end(), {place.x, place.y});
        for (const auto& [id, place, unseen_s] : journey.shunned) {
            counts.push_back(id);
            values.insert(values.end(), {place.x, place.y, unseen_s});
        }
    }
    if (counts.empty()) return;
    chunk.put("journey.counts", counts);
    chunk.put("journey.values", values);
}

void Journeys::restore(const Chunk& chunk) {
    if (!chunk.arrays.contains("journey.counts")) return;
    const auto counts = chunk.get<std::uint32_t>("journey.counts");
    const auto values = chunk.get<float>("journey.values");
    ByteReader whole(std::as_bytes(std::span(counts)));
    ByteReader real(std::as_bytes(std::span(values)));
    const auto below = [&](std::size_t end) {
        const auto number = whole.get<std::uint32_t>();
        if (number >= end) throw Malformed("a journey has an impossible number");
        return number;
    };
    const auto value = [&] {
        const auto number = real.get<float>();
        if (!(std::abs(number) <= 4 * limits::reach_m))
            throw Malformed("a journey has an impossible place");
        return number;
    };
    while (!whole.rest().empty()) {
        const AnimalId id = below(largest_id);
        Journey& journey = all[{id, static_cast<Errand>(below(index(Errand::company) + 1))}];
        journey.stale = below(2) == 1;
        journey.route.resize(below(values.size()));
        journey.shunned.resize(below(values.size()));
        journey.planned_from = {value(), value()};
        journey.planned_to = {value(), value()};
        for (Vec2& place : journey.route) place = {value(), value()};
        for (Journey::Shunned& shunned : journey.shunned)
            shunned = {below(largest_id), {value(), value()}, value()};
    }
}

}  // namespace skittish
