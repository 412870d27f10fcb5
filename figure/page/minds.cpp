#include "figure/page/minds.hpp"

#include <deque>

#include "figure/words.hpp"

namespace skittish::figure::page {
namespace {

using brain::Part;
using Unit = brain::Program::Unit;

/// Most signals rest at 0 and pack into much less than this allows, but a browser must hold them
/// all.
constexpr std::size_t signals_per_byte = 2;
constexpr double signal_unit = 0.02;
/// A sense that is infinite is given to a brain as very large.
constexpr float largest_signal = 1e6F;
/// A smaller push toward the chosen action is not worth naming as its reason.
constexpr float least_effect = 0.05F;

/// A program's senses, drives and emotions come before its other units.
std::span<const Unit> signals_of(const brain::Program& program) {
    return {program.units.begin(), std::ranges::find_if(program.units, [](const Unit& unit) {
                return unit.part >= Part::top;
            })};
}

double reason_in(const Insight& insight) {
    const auto reason = std::ranges::find_if(
        insight.reasons, [](const Insight::Reason& one) { return one.effect > least_effect; });
    return reason == insight.reasons.end() ? -1 : static_cast<double>(reason->unit);
}

}  // namespace

std::size_t Minds::Moment::weight() const {
    std::size_t sum = 1;
    for (const auto& [kind, still] : stills) sum += still.weight();
    return sum;
}

Minds::Minds(std::size_t most_bytes)
    : most_bytes_(most_bytes), moments_(signals_per_byte * most_bytes) {}

std::size_t Minds::kind_of(const brain::Program& program) {
    const std::span<const Unit> units = signals_of(program);
    const auto same = [](const Unit& a, const Unit& b) {
        return a.part == b.part && a.name == b.name;
    };
    for (std::size_t number = 0; number < kinds_.size(); ++number) {
        if (std::ranges::equal(kinds_[number].units, units, same)) return number;
    }
    Kind& kind = kinds_.emplace_back(Kind{{units.begin(), units.end()}});
    for (const Unit& unit : units)
        kind.channels.push_back({in_plain_words(unit.name), signal_unit});
    kind.channels.push_back({"reason"});
    for (const Unit& unit : units) {
        std::vector<std::size_t>& causes = kind.causes.emplace_back();
        for (const auto& input :
             std::span(program.inputs).subspan(unit.first_input, unit.input_count)) {
            if (input.weight.usual > 0) causes.push_back(input.from);
        }
    }
    return kinds_.size() - 1;
}

Minds::Moment Minds::moment_of(const Still& shown, const World& world) {
    Moment moment{shown.time_s};
    std::vector<double> values;
    for (const AnimalId id : shown.ids) {
        const std::optional<Insight> insight =
            id < world.id_count() ? insight_into(world, id) : std::nullopt;
        if (!insight) continue;
        const std::size_t kind = kind_of(*insight->program);
        values.clear();
        for (std::size_t unit = 0; unit < kinds_[kind].units.size(); ++unit)
            values.push_back(std::clamp(insight->signals[unit], -largest_signal, largest_signal));
        values.push_back(reason_in(*insight));
        moment.stills.try_emplace(kind, Still{shown.time_s})
            .first->second.add(id, kinds_[kind].channels, values);
    }
    return moment;
}

void Minds::offer(const Still& shown, bool is_last, const World& world) {
    moments_.offer(is_last, [&] { return moment_of(shown, world); });
}

Json Minds::packed() {
    return moments_.fit(most_bytes_, [&](const Thinned<Moment>::Chosen& moments) {
        Json reels = Json::array();
        for (std::size_t number = 0; number < kinds_.size(); ++number) {
            std::deque<Still> empty;
            std::vector<const Still*> stills;
            for (const Moment* const moment : moments) {
                const auto still = moment->stills.find(number);
                stills.push_back(still != moment->stills.end()
                                     ? &still->second
                                     : &empty.emplace_back(Still{moment->time_s}));
            }
            Json is_sense = Json::array();
            for (const Unit& unit : kinds_[number].units)
                is_sense.push_back(unit.part == Part::sensor);
            reels.push_back({{"isSense", std::move(is_sense)},
                             {"causes", kinds_[number].causes},
                             {"reel", packed_reel(kinds_[number].channels, stills)}});
        }
        return reels;
    });
}

}  // namespace skittish::figure::page
