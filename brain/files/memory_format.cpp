#include "brain/files/memory_format.hpp"

#include <fmt/core.h>

#include "common/limits.hpp"
#include "common/text.hpp"

namespace skittish::brain {
namespace {

constexpr float longest_span_s = 1e6F;

Profile::Innate read_innate(const xml::Element& element) {
    Profile::Innate rule;
    if (element.has("species") == element.has("deed"))
        element.fail({}, "expected either a species or a deed");
    if (const auto deed = element.choice("deed", std::span(deed_names).subspan(1))) {
        rule.deed = static_cast<Deed>(*deed + 1);
        rule.cause = deed_names.at(*deed + 1);
    } else {
        rule.cause = element.required_name("species");
        rule.look = look_of(rule.cause);
    }
    for (std::size_t i = 0; i < range_names.size(); ++i)
        element.read(range_names.at(i), rule.feeling.at(i), {-1, 1});
    return rule;
}

}  // namespace

std::optional<Profile> read_profile(const xml::Element& memory) {
    Profile profile;
    profile.slots = static_cast<std::uint32_t>(
        memory.count("slots", 1, limits::memory_slots).value_or(profile.slots));
    memory.read("span", profile.span_s, {0.01, longest_span_s, "seconds"});
    memory.read("spread", profile.spread, {0, 1});
    memory.read("tolerance", profile.tolerance, {0, 1});
    for (const xml::Element& element : memory.children({"innate"})) {
        if (profile.innate.size() == limits::nodes)
            element.fail({}, fmt::format("expected at most {} of these", limits::nodes));
        profile.innate.push_back(read_innate(element));
    }
    return memory.present() ? std::optional(profile) : std::nullopt;
}

std::string to_xml(const Profile& profile) {
    std::string text =
        fmt::format("<memory slots=\"{}\" span=\"{}\" spread=\"{}\" tolerance=\"{}\">\n",
                    profile.slots, profile.span_s, profile.spread, profile.tolerance);
    for (const Profile::Innate& rule : profile.innate) {
        text += fmt::format("<innate {}=\"{}\"", rule.deed == Deed::none ? "species" : "deed",
                            xml::escaped(rule.cause));
        for (std::size_t i = 0; i < range_names.size(); ++i)
            text += fmt::format(" {}=\"{}\"", range_names.at(i), rule.feeling.at(i));
        text += "/>\n";
    }
    return text + "</memory>\n";
}

void add_profile(Program& program, const Profile& profile) {
    program.profile = profile;
    for (std::size_t sense = index(Sense::seen); sense < sense_names.size(); ++sense)
        program.senses.push_back(static_cast<Sense>(sense));
    for (Program::Unit& unit : program.units) {
        if (!unit.tuning.feeling) continue;
        unit.row = static_cast<std::uint16_t>(program.network_rows + Profile::feelings_row +
                                              *unit.tuning.feeling);
    }
    program.add_rows(range_names.size(), {-1, 1});
    program.add_rows(feeling_names.size(), {0, 1});
    program.add_wish(Wish::focus, {0, largest_whole_float});
    program.add_wish(Wish::shun, {0, largest_whole_float});
    for (std::uint32_t slot = 0; slot < profile.slots; ++slot) {
        program.add_rows(1, {0, largest_whole_float});
        program.add_rows(1, {0, longest_span_s});
        program.add_rows(range_names.size(), {-1, 1});
    }
}

}  // namespace skittish::brain
