#include "brain/files/memory_format.hpp"

#include <fmt/core.h>

#include "common/limits.hpp"
#include "common/text.hpp"

namespace skittish::brain {
namespace {

constexpr float longest_span_s = 1e6F;

Memory::Innate read_innate(const xml::Element& element) {
    Memory::Innate rule;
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

std::optional<Memory> read_memory(const xml::Element& element) {
    Memory memory;
    memory.slots = static_cast<std::uint32_t>(
        element.count("slots", 1, limits::memory_slots).value_or(memory.slots));
    element.read("span", memory.span_s, {0.01, longest_span_s, "seconds"});
    element.read("spread", memory.spread, {0, 1});
    element.read("tolerance", memory.tolerance, {0, 1});
    for (const xml::Element& innate : element.children({"innate"})) {
        if (memory.innate.size() == limits::nodes)
            innate.fail({}, fmt::format("expected at most {} of these", limits::nodes));
        memory.innate.push_back(read_innate(innate));
    }
    return element.present() ? std::optional(memory) : std::nullopt;
}

std::string to_xml(const Memory& memory) {
    std::string text =
        fmt::format("<memory slots=\"{}\" span=\"{}\" spread=\"{}\" tolerance=\"{}\">\n",
                    memory.slots, memory.span_s, memory.spread, memory.tolerance);
    for (const Memory::Innate& rule : memory.innate) {
        text += fmt::format("<innate {}=\"{}\"", rule.deed == Deed::none ? "species" : "deed",
                            xml::escaped(rule.cause));
        for (std::size_t i = 0; i < range_names.size(); ++i)
            text += fmt::format(" {}=\"{}\"", range_names.at(i), rule.feeling.at(i));
        text += "/>\n";
    }
    return text + "</memory>\n";
}

void add_memory(Program& program, const Memory& memory) {
    program.memory = memory;
    for (std::size_t sense = 0; sense < stimulus_count * aspect_count; ++sense)
        program.senses.push_back(
            stimulus_sense(sense / aspect_count, static_cast<Aspect>(sense % aspect_count)));
    for (Program::Unit& unit : program.units) {
        if (!unit.parameters.feeling) continue;
        unit.row = static_cast<std::uint16_t>(program.network_rows + Memory::feelings_row +
                                              *unit.parameters.feeling);
    }
    program.add_rows(range_names.size(), {-1, 1});
    program.add_rows(feeling_names.size(), {0, 1});
    program.add_wish(Wish::focus, {0, largest_label});
    program.add_wish(Wish::shun, {0, largest_label});
    for (std::uint32_t slot = 0; slot < memory.slots; ++slot) {
        program.add_rows(1, {0, largest_label});
        program.add_rows(1, {0, longest_span_s});
        program.add_rows(range_names.size(), {-1, 1});
    }
}

}  // namespace skittish::brain
