// Events and other timed things that would have no effect.
#include <fmt/core.h>

#include <set>

#include "common/text.hpp"
#include "world/scenario/elements.hpp"
#include "world/scenario/review/review.hpp"

namespace skittish::review {
namespace {

std::vector<bool> which_are_open(const Settings& settings) {
    std::vector<bool> open;
    for (const Gate& gate : settings.conditions().gates) open.push_back(gate.open);
    return open;
}

}  // namespace

void of_times(const ScenarioFile& file, double end_s) {
    Findings findings(*file.warnings);
    const auto review = [&](const xml::Element& element) {
        const double at_s = element.number("at", run_times).value_or(0);
        if (at_s == 0 || at_s < end_s) return;
        findings.add(element, fmt::format("at {:g} s comes too late, since the run ends at {:g} s; "
                                          "expected an earlier time, or a longer duration in "
                                          "<scenario>",
                                          at_s, end_s));
    };
    std::ranges::for_each(file.root.children({"event"}), review);
    for (const xml::Element& group : file.groups) {
        if (group.name() != "swarm")
            std::ranges::for_each(group.children({"goal", "deed"}), review);
        if (group.name() != "animal") std::ranges::for_each(group.children({"formation"}), review);
    }
    findings.finish();
}

void rehearse_events(const Model& model, Warnings& warnings) {
    Settings settings = model.settings;
    Findings findings(warnings);
    std::set<std::string> gates_moved;
    for (const auto& [tick, change] : model.events) {
        const bool is_first_move =
            change.attribute == "open" && gates_moved.insert(change.steps.back()).second;
        const std::vector<bool> before =
            is_first_move ? which_are_open(settings) : std::vector<bool>();
        try {
            settings.set(change);
        } catch (const xml::UnknownName& error) {
            throw WrongEvent(error, change);
        }
        const SettingsFiles& files = settings.files();
        files.warn_of_surprise(files.find(change, "what can change"), change, warnings);
        of_named_species({change.attribute, change.value, change.place}, settings, warnings);
        if (is_first_move && tick > 0 && which_are_open(settings) == before) {
            findings.add(change.place.location(),
                         fmt::format("<event> changes nothing, since {}.open is {} from the start; "
                                     "a <gate> starts open unless it says open=\"off\"",
                                     excerpt(change.steps.back()), excerpt(change.value)));
        }
    }
    findings.finish();
}

}  // namespace skittish::review
