#include "brain/files/definition.hpp"

#include <fmt/core.h>

#include <map>
#include <ranges>

#include "brain/files/memory_format.hpp"
#include "common/limits.hpp"
#include "common/text.hpp"

namespace skittish::brain {
namespace {

using Names = std::map<std::string_view, std::uint16_t>;

void check_sizes(const Definition& definition) {
    std::array<std::size_t, index(Part::bottom) + 1> counts{};
    for (const Definition::Unit& unit : definition.units) {
        ++counts.at(index(unit.part));
        const auto at_most = [&](std::size_t count, std::size_t most, std::string_view what) {
            if (count <= most) return;
            throw InputError(unit.where,
                             fmt::format("expected at most {} {} in a brain", most, what));
        };
        const std::size_t bottom = counts[index(Part::bottom)];
        at_most(counts[index(Part::sensor)], limits::sensors, "sensors");
        at_most(counts[index(Part::drive)], limits::drives, "drives");
        at_most(counts[index(Part::emotion)], limits::emotions, "emotions");
        at_most(bottom, limits::actions_per_brain, "bottom nodes");
        at_most(counts[index(Part::top)] + counts[index(Part::intermediate)] + bottom,
                limits::nodes, "nodes");
    }
}

Names index_names(const Definition& definition) {
    check_sizes(definition);
    Names names;
    for (const Definition::Unit& unit : definition.units) {
        const auto [first, is_new] = names.emplace(unit.name, names.size());
        if (is_new) continue;
        throw InputError(unit.where,
                         fmt::format("expected a new name, but {} is also on line {}", unit.name,
                                     definition.units[first->second].where.line));
    }
    return names;
}

/// A depth-first search that lists each unit after its inputs.
class Ordering {
  public:
    Ordering(const Definition& definition, const Names& names)
        : definition_(&definition), names_(&names), done_(names.size()) {
        for (std::size_t unit = 0; unit < names.size(); ++unit)
            visit(static_cast<std::uint16_t>(unit));
    }

    [[nodiscard]] const std::vector<std::uint16_t>& order() const { return order_; }

  private:
    // NOLINTNEXTLINE(misc-no-recursion): bounded by limits::nodes
    void visit(std::uint16_t unit) {
        if (done_[unit]) return;
        path_.push_back(unit);
        for (const Definition::Input& input : definition_->units[unit].inputs) {
            for (const std::string* name : {&input.from, &input.times}) {
                const auto source = names_->find(*name);
                if (source == names_->end()) continue;
                if (const auto start = index_of(path_, source->second)) fail(input, *start);
                visit(source->second);
            }
        }
        path_.pop_back();
        done_[unit] = true;
        order_.push_back(unit);
    }

    [[noreturn]] void fail(const Definition::Input& input, std::size_t start) const {
        std::string cycle = definition_->units[path_[start]].name;
        for (std::size_t i = path_.size(); i-- > start;)
            cycle += " -> " + definition_->units[path_[i]].name;
        throw InputError(
            input.where,
            "expected signals to flow one way, but this input closes a cycle: " + cycle);
    }

    const Definition* definition_;
    const Names* names_;
    std::vector<bool> done_;
    std::vector<std::uint16_t> path_;
    std::vector<std::uint16_t> order_;
};

std::uint16_t look_up(const Names& names, const std::string& name, const Location& where,
                      KnownSenses senses) {
    if (const auto found = names.find(name); found != names.end()) return found->second;
    if (index_of(senses, name)) {
        throw InputError(where, fmt::format("expected <sensor name=\"{}\"/> in the <cortex>, since "
                                            "this input uses it",
                                            name));
    }
    const auto keys = std::views::keys(names);
    throw InputError(where,
                     fmt::format("nothing in this brain is called {}: {}", name,
                                 expected_one_of(name, std::vector(keys.begin(), keys.end()))));
}

}  // namespace

std::string emotion_name(std::string_view unit_name) {
    if (unit_name.starts_with("A_")) {
        unit_name.remove_prefix(2);
        if (unit_name.ends_with("System"))
            unit_name.remove_suffix(std::string_view("System").size());
    }
    return lower_case(unit_name);
}

std::string read_sense(const xml::Element& element, std::string_view attribute, KnownSenses known) {
    if (known.empty()) return lower_case(element.required_name(attribute));
    return std::string(known[element.required_choice(attribute, known)]);
}

void reject_cycles(const Definition& definition) {
    const Names names = index_names(definition);
    const Ordering ordering(definition, names);
}

Program compile(Definition definition) {
    std::ranges::stable_sort(definition.units, {}, &Definition::Unit::part);
    const Names names = index_names(definition);
    Program program;
    program.persistence = definition.persistence;
    for (const Definition::Unit& defined : definition.units) {
        Program::Unit unit{defined.name, defined.part, defined.parameters,
                           static_cast<std::uint32_t>(program.inputs.size()),
                           static_cast<std::uint32_t>(defined.inputs.size())};
        for (const Definition::Input& input : defined.inputs) {
            program.inputs.push_back(
                {look_up(names, input.from, input.where, definition.known_senses),
                 input.times.empty()
                     ? Program::none
                     : look_up(names, input.times, input.where, definition.known_senses),
                 input.weight});
        }
        if (unit.parameters.feeling) {
            if (!definition.memory)
                throw InputError(defined.where,
                                 "expected a <memory> in the brain, for this sensor to read");
        } else if (unit.part == Part::sensor) {
            unit.row = static_cast<std::uint16_t>(program.senses.size());
            program.senses.push_back(defined.sense);
        } else if (unit.part == Part::drive || unit.part == Part::emotion) {
            unit.row = static_cast<std::uint16_t>(program.state_rows);
            program.state_rows += unit.part == Part::drive ? 2 : 1;
            program.drive_count += unit.part == Part::drive ? 1 : 0;
        } else if (unit.part == Part::bottom) {
            program.choices.push_back(static_cast<std::uint16_t>(program.units.size()));
        }
        program.units.push_back(std::move(unit));
    }
    program.network_rows = program.state_rows;
    if (definition.memory) add_memory(program, *definition.memory);
    program.order = Ordering(definition, names).order();
    if (program.choices.empty()) {
        throw InputError(definition.where,
                         "expected at least one bottom node, or the animal can do nothing");
    }
    return program;
}

}  // namespace skittish::brain
