#include "world/modules/swarms/mood_blend.hpp"

namespace skittish::flight {
namespace {

/// The mood that each of the first of `basic_emotions` calls for. An earlier one prevails.
constexpr std::array felt_moods{Mood::frightened, Mood::angry, Mood::happy, Mood::sad};
static_assert(basic_emotions[0] == "fear" && basic_emotions[1] == "anger" &&
              basic_emotions[2] == "joy" && basic_emotions[3] == "distress");

Mood mood_felt(const Emotions& herd, std::span<const Slot> members, Mood so_far) {
    // The gap between these keeps a swarm from dithering.
    constexpr float sets_in = 0.4F;
    constexpr float lifts = 0.2F;
    for (std::size_t emotion = 0; emotion < felt_moods.size(); ++emotion) {
        float sum = 0;
        for (const Slot slot : members) sum += herd[col::emotions][emotion][slot];
        const Mood mood = felt_moods.at(emotion);
        if (sum > (mood == so_far ? lifts : sets_in) * static_cast<float>(members.size()))
            return mood;
    }
    return Mood::normal;
}

}  // namespace

void MoodBlend::choose(const Orders& orders, const Emotions& herd, std::span<const Slot> members) {
    mood = orders.mood ? *orders.mood : mood_felt(herd, members, mood);
}

void MoodBlend::advance(const Orders& orders, float kept) {
    constexpr float negligible = 1e-4F;
    for (std::size_t i = 0; i < shares.size(); ++i) {
        const float due = i == index(mood) ? 1 : 0;
        const float left = (shares.at(i) - due) * kept;
        shares.at(i) = std::abs(left) > negligible ? due + left : due;
    }

    // Speed follows velocity × noise, so it is that product which blends. Halfway from drunk to
    // angry a swarm would otherwise be faster than in either mood.
    const Preset due = orders.preset(mood);
    const auto momentum = [](const Preset& of) {
        return of[Parameter::velocity] * of[Parameter::noise];
    };
    const double blended = momentum(due) + (momentum(values) - momentum(due)) * kept;
    for (std::size_t i = 0; i < due.values.size(); ++i)
        values.values.at(i) = due.values.at(i) + (values.values.at(i) - due.values.at(i)) * kept;
    if (values[Parameter::velocity] > 1e-6)
        values[Parameter::noise] = blended / values[Parameter::velocity];
}

}  // namespace skittish::flight
