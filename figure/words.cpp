#include "figure/words.hpp"

#include <algorithm>
#include <array>

namespace skittish::figure {
namespace {

struct Wording {
    std::string_view name;
    std::string_view words;
};

constexpr auto wordings = std::to_array<Wording>({
    // Drives and emotions. Every shipped brain's distress comes from being alone.
    {"sexual", "urge to mate"},
    {"fatigue", "tiredness"},
    {"distress", "loneliness"},
    {"desire", "eagerness"},

    // Actions, and the steps toward them.
    {"ruminate", "chew cud"},
    {"ail", "lie ill"},
    {"collect", "fetch strays"},
    {"drive", "drive flock"},
    {"quench", "get water"},
    {"survive", "stay safe"},
    {"forage", "find food"},
    {"seek-water", "find water"},
    {"aversion", "dislike"},
    {"drowse", "doze"},
    {"persistence", "carrying on"},

    // Senses of other animals.
    {"flight-zone", "danger near"},
    {"predator", "sees danger"},
    {"companions", "company"},
    {"flock-afar", "herd far off"},
    {"flock-heard", "hears flock"},
    {"prey", "prey near"},
    {"carcass", "meat near"},
    {"gaining", "catching up"},
    {"bolting", "others bolt"},
    {"staring", "others stare"},
    {"others-moving", "others move"},
    {"alarm-call", "hears alarm"},
    {"exposure", "at herd's edge"},
    {"stray", "sees a stray"},
    {"folded", "flock penned"},
    {"effort", "heavy flock"},
    {"deed", "keeper's act"},
    {"ring-gap", "gap to rival"},
    {"rival-speed", "rival's speed"},

    // Senses of the place.
    {"fear-scent", "smells fear"},
    {"anger-scent", "smells anger"},
    {"joy-scent", "smells joy"},
    {"water-scent", "smells water"},
    {"food-scent", "smells food"},
    {"water-known", "knows water"},
    {"goal", "has a goal"},
    {"no-route", "no way there"},
    {"light", "daylight"},
    {"ring-clock", "time gone"},
    {"whisker-left", "blocked left"},
    {"whisker-ahead", "blocked ahead"},
    {"whisker-right", "blocked right"},
    {"beacon-bearing", "way to beacon"},

    // Senses of its own body.
    {"swallowing", "drinking"},
    {"roaming", "wandering"},
    {"fullness", "full belly"},
    {"condition", "well fed"},
    {"startle", "startled"},
    {"scanning", "looking out"},
    {"kilojoules", "energy, kJ"},
});

}  // namespace

std::string in_plain_words(std::string_view name) {
    const auto* const known = std::ranges::find(wordings, name, &Wording::name);
    if (known != wordings.end()) return std::string(known->words);
    std::string words(name);
    std::ranges::replace(words, '-', ' ');
    return words;
}

}  // namespace skittish::figure
