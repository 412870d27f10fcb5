#include "body/ways/journey.hpp"

#include "common/limits.hpp"

namespace skittish {

// Journeys differ in length, so they are laid end to end in two arrays: whole numbers, and metres
// and seconds.
void save_journeys(const Journeys& journeys, Checkpoint& checkpoint) {
    if (journeys.empty()) return;
    std::vector<std::uint32_t> counts;
    std::vector<float> values;
    for (const auto& [key, journey] : journeys) {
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
    checkpoint.put("journey.counts", counts);
    checkpoint.put("journey.values", values);
}

Journeys restore_journeys(const Checkpoint& checkpoint, std::size_t animals) {
    Journeys journeys;
    if (!checkpoint.arrays.contains("journey.counts")) return journeys;
    const auto counts = checkpoint.get<std::uint32_t>("journey.counts");
    const auto values = checkpoint.get<float>("journey.values");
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
        const AnimalId id = below(animals);
        Journey& journey = journeys[{id, static_cast<Errand>(below(index(Errand::company) + 1))}];
        journey.stale = below(2) == 1;
        journey.route.resize(below(values.size()));
        journey.shunned.resize(below(values.size()));
        journey.planned_from = {value(), value()};
        journey.planned_to = {value(), value()};
        for (Vec2& place : journey.route) place = {value(), value()};
        for (Journey::Shunned& shunned : journey.shunned)
            shunned = {below(animals), {value(), value()}, value()};
    }
    return journeys;
}

}  // namespace skittish
