#include "server/net/outside.hpp"

#include <fmt/core.h>

#include <ranges>

#include "common/net/messages.hpp"
#include "common/text.hpp"
#include "world/animal_names.hpp"

namespace skittish {
namespace {

constexpr std::uint8_t unhurried_flag = 1;

template <class Names>
std::vector<std::string_view> views_of(const Names& names) {
    return {std::ranges::begin(names), std::ranges::end(names)};
}

void put_names(ByteWriter& out, const std::vector<std::string_view>& names) {
    out.put(static_cast<std::uint32_t>(names.size()));
    for (const std::string_view name : names) out.put_text(name);
}

std::vector<std::string> get_names(ByteReader& in) {
    std::vector<std::string> names;
    for (auto left = in.get<std::uint32_t>(); left > 0; --left) names.emplace_back(in.get_text());
    return names;
}

/// The place of each of `names` among those that are known.
std::vector<std::size_t> places_of(const std::vector<std::string>& names,
                                   const std::vector<std::string_view>& known, const char* what) {
    std::vector<std::size_t> places;
    for (const std::string& name : names) {
        const auto place = index_of(known, std::string_view(name));
        if (!place) {
            const auto nearest = nearest_word(name, known);
            throw InputError(fmt::format(
                "no {} is called {}; {}expected {}", what, excerpt(name),
                nearest ? fmt::format("did you mean {}? It ", *nearest) : "it ", one_of(known)));
        }
        if (index_of(places, *place))
            throw InputError(fmt::format("the {} {} is named twice", what, name));
        places.push_back(*place);
    }
    return places;
}

/// The animals that are kept for outside brains or, if there are none, all animals that have a
/// brain.
std::vector<AnimalId> animals_on_offer(const World& world) {
    const std::vector<AnimalId> ids = world.handed_outside();
    return ids.empty() ? animals_named(world.model(), std::vector<std::string>{"all"}) : ids;
}

float get_within(ByteReader& in, float low, float high, AnimalId id, std::string_view what) {
    const auto value = in.get<float>();
    if (value >= low && value <= high) return value;
    throw Malformed(
        fmt::format("animal {} has {} {}; expected {} to {}", id, what, value, low, high));
}

}  // namespace

Bytes OutsideBrain::briefing(const World& world) {
    Bytes bytes;
    ByteWriter out(bytes);
    out.put(world.model().seed);
    put_names(out, views_of(action_names));
    put_names(out, views_of(sense_names()));
    put_names(out, views_of(world.settings().emotions()));
    put_names(out, views_of(std::views::transform(world.settings().conditions().species,
                                                  &Species::name)));
    return bytes;
}

OutsideBrain::OutsideBrain(const World& world, ByteView declaration) try {
    ByteReader in(declaration);
    unhurried_ = (in.get<std::uint8_t>() & unhurried_flag) != 0;
    const std::vector<std::string> animals = get_names(in);
    animals_ = animals.empty() ? animals_on_offer(world) : animals_named(world.model(), animals);
    senses_ = places_of(get_names(in), views_of(sense_names()), "sense");
    emotions_ = places_of(get_names(in), views_of(world.settings().emotions()), "emotion");
    if (batch_capacity() == 0) throw InputError("these emotions are too many for a datagram");
} catch (const Malformed&) {
    throw InputError("the declaration ends too soon");
}

std::size_t OutsideBrain::batch_capacity() const {
    const std::size_t percept = sizeof(AnimalId) + sizeof(float) * senses_.size();
    const std::size_t intent = 1 + sizeof(float) * (2 + emotions_.size());
    return (net::datagram_bytes - net::Handover::fixed_bytes - sizeof(std::uint32_t)) /
           std::max(percept, intent);
}

void OutsideBrain::put_percepts(ByteWriter& out, const World& world,
                                std::span<const AnimalId> ids) const {
    std::vector<float> rows;
    world.read_senses(senses_, ids, World::Reader::any, rows);
    out.put_bytes(std::as_bytes(ids));
    out.put_bytes(std::as_bytes(std::span(rows)));
}

std::vector<input::Intent> OutsideBrain::get_intents(ByteView columns, const World& world,
                                                     std::span<const AnimalId> ids) const {
    ByteReader in(columns);
    std::vector<input::Intent> intents;
    for (const AnimalId id : ids) {
        const auto action = in.get<Action>();
        if (action == Action::dead || index(action) >= action_names.size()) {
            throw Malformed(fmt::format("animal {} has action {}; expected 1 to {}", id,
                                        index(action), action_names.size() - 1));
        }
        intents.push_back({id, action, {}, std::vector<float>(world.settings().emotions().size())});
    }
    std::vector<float> headings;
    for (const AnimalId id : ids) {
        headings.push_back(get_within(in, -input::widest_heading_degrees,
                                      input::widest_heading_degrees, id, "heading"));
    }
    for (auto heading = headings.begin(); input::Intent & intent : intents) {
        const float speed = get_within(in, 0, input::fastest_m_per_s, intent.id, "speed");
        intent.course = input::course_of(intent.action, *heading++, speed);
    }
    for (const std::size_t emotion : emotions_) {
        for (input::Intent& intent : intents) {
            const float level =
                get_within(in, 0, 1, intent.id, world.settings().emotions()[emotion]);
            intent.emotions[emotion] = world.context().rules().emotion ? level : 0;
        }
    }
    return intents;
}

}  // namespace skittish
