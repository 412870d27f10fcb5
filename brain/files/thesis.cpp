#include "brain/files/thesis.hpp"

#include <fmt/core.h>

#include <ranges>

#include "brain/files/review.hpp"
#include "common/text.hpp"
#include "common/xml/reader.hpp"

namespace skittish::brain::thesis {
namespace {

using Unit = Definition::Unit;

constexpr xml::Range weights{-30, 30};

constexpr auto sensors = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"C_Flight_Zone", "flight-zone"},
    {"C_Nose_FearPheromone", "fear-scent"},
    {"C_Nose_AngerPheromone", "anger-scent"},
    {"C_Nose_JoyPheromone", "joy-scent"},
    {"C_Nose_Water", "water-scent"},
    {"C_Nose_Food", "food-scent"},
    {"C_Chew", "chewing"},
    {"C_Swallow", "swallowing"},
    {"C_Afferent_Running", "running"},
    {"C_Vision_Conspecific", "companions"},
    {"C_PredatorPos", "predator"},
    {"C_FoodMouth", "food-at-mouth"},
    {"C_WaterMouth", "water-at-mouth"},
});

/// The thesis's consummatory acts that are not already the name of an action.
constexpr auto acts = std::to_array<std::pair<std::string_view, Action>>({
    {"chew", Action::graze},
    {"eat", Action::graze},
    {"swallow", Action::drink},
    {"move", Action::wander},
    {"stare", Action::stand},
});

template <class Table>
std::vector<std::string_view> names_in(const Table& table) {
    const auto keys = std::views::keys(table);
    return {keys.begin(), keys.end()};
}

/// Collects the units of one part after another.
class Assembly {
  public:
    explicit Assembly(Warnings& warnings) : warnings_(&warnings) {}

    void read_part(const xml::Node& root) {
        xml::Reader reader(root, "contents");
        reader.tolerate_text();
        const xml::Element contents = reader.root();
        if (!root.text.empty()) {
            warnings_->add({root.place.origin->shown, root.text_line},
                           "\"#\" does not start a comment in XML; such lines are skipped here");
        }
        for (const xml::Element& element : live(contents.children({"sensor"})))
            read_sensor(element);
        for (const xml::Element& element : live(contents.children({"node"}))) read_node(element);
        for (const xml::Element& element : live(contents.children({"subject"}))) {
            subjects_.emplace_back(element.required_name("name"), element.location());
        }
        for (const xml::Element& element : contents.children({"conf", "item", "plotter"})) {
            element.ignore();  // ports and addresses: a daemon is told its world with --world
        }
        reader.finish();
    }

    /// Stands in for the files that are not being checked.
    void assume_other_parts() {
        const auto has = [this](Part part) {
            return std::ranges::count(definition_.units, part, &Unit::part) > 0;
        };
        std::vector<Unit> assumed;
        for (const auto& [name, sense] : sensors) {
            if (!has(Part::sensor))
                assumed.push_back(
                    {std::string(name), Part::sensor, {}, {}, {}, std::string(sense)});
        }
        for (const Unit& unit : definition_.units) {
            for (const Definition::Input& input : unit.inputs) {
                const bool elsewhere = (input.from.starts_with("H_") && !has(Part::drive)) ||
                                       (input.from.starts_with("A_") && !has(Part::emotion));
                if (elsewhere && std::ranges::count(assumed, input.from, &Unit::name) == 0) {
                    assumed.push_back({input.from,
                                       input.from[0] == 'H' ? Part::drive : Part::emotion,
                                       {},
                                       {},
                                       {}});
                }
            }
        }
        definition_.units.insert(definition_.units.end(), assumed.begin(), assumed.end());
    }

    Definition finish(const Location& where) {
        definition_.where = where;
        for (Unit& unit : definition_.units) {
            std::erase_if(unit.inputs,
                          [this](Definition::Input& input) { return !resolve(input); });
        }
        review_subjects();
        return std::move(definition_);
    }

  private:
    /// Without the elements that a "#" was meant to hide.
    std::vector<xml::Element> live(std::vector<xml::Element> elements) {
        std::erase_if(elements, [this](const xml::Element& element) {
            if (!element.after_hash()) return false;
            warnings_->add(element.location(),
                           fmt::format("\"#\" hides {} here, though XML has no such comment",
                                       element.text("name").value_or("<" + element.name() + ">")));
            element.ignore();
            return true;
        });
        return elements;
    }

    Unit* find(std::string_view name) {
        const auto found = std::ranges::find(definition_.units, name, &Unit::name);
        return found == definition_.units.end() ? nullptr : &*found;
    }

    static Unit start_unit(const xml::Element& element, Part part) {
        Unit unit{element.required_name("name"), part, {}, {}, element.location()};
        element.read("plot", unit.parameters.plot);
        return unit;
    }

    void add(Unit unit) {
        Unit* const first = find(unit.name);
        if (first == nullptr) {
            definition_.units.push_back(std::move(unit));
            return;
        }
        warnings_->add(
            unit.where,
            fmt::format("{} is defined twice, here and on line {}; its inputs are merged",
                        unit.name, first->where.line));
        first->inputs.insert(first->inputs.end(), unit.inputs.begin(), unit.inputs.end());
        first->parameters.plot = first->parameters.plot || unit.parameters.plot;
    }

    void read_sensor(const xml::Element& element) {
        Unit unit = start_unit(element, Part::sensor);
        const std::vector<std::string_view> known = names_in(sensors);
        const auto position = index_of(known, unit.name);
        if (!position) element.fail("name", expected_one_of(unit.name, known));
        unit.sense = sensors.at(*position).second;
        element.read("weight", unit.parameters.weight, weights);
        std::ignore =
            element.number("stimuli", weights);  // a first value, which the first percept replaces
        add(std::move(unit));
    }

    static Unit start_basal_node(const xml::Element& element) {
        Unit unit = start_unit(element, Part::top);
        if (unit.name.starts_with("B_TLN_")) return unit;
        unit.part = unit.name.starts_with("B_ILN_") ? Part::intermediate : Part::bottom;
        if (unit.part == Part::intermediate) return unit;
        if (!unit.name.starts_with("B_BLN_"))
            element.fail("name", "expected a name that starts B_TLN_, B_ILN_ or B_BLN_");

        std::vector<std::pair<std::string_view, Action>> possible(acts.begin(), acts.end());
        for (std::size_t action = index(Action::stand); action < action_names.size(); ++action) {
            possible.emplace_back(action_names.at(action), static_cast<Action>(action));
        }
        const std::string act = lower_case(unit.name.substr(std::string_view("B_BLN_").size()));
        const auto position = index_of(names_in(possible), act);
        if (!position)
            element.fail("name", "after B_BLN_, " + expected_one_of(act, names_in(possible)));
        unit.parameters.action = possible[*position].second;
        return unit;
    }

    void read_node(const xml::Element& node) {
        const std::vector<xml::Element> heads = node.children({"drive", "system", "node_name"});
        if (heads.size() != 1)
            node.fail({}, "expected one <drive>, <system> or <node_name> inside");
        const xml::Element& head = heads.front();
        Unit unit = head.name() == "node_name"
                        ? start_basal_node(head)
                        : start_unit(head, head.name() == "drive" ? Part::drive : Part::emotion);
        float scale = 1;
        if (unit.part == Part::drive) {
            // Eq. 5.28: x = k + g·t + w·Σ, with `stimuli` read as k.
            head.read("growth", unit.parameters.bias, weights);
            head.read("weight", scale, weights);
            unit.parameters.start.usual +=
                static_cast<float>(head.number("stimuli", {-2, 6}).value_or(0));
        }
        for (const xml::Element& input : live(node.children({"input"}))) {
            const auto weight = static_cast<float>(input.required_number("weight", weights));
            unit.inputs.push_back(
                {input.required_name("from"), "", scale * weight, input.location()});
        }
        const xml::Element function = node.child("function");
        constexpr auto functions = std::to_array<std::string_view>({"tansig", "sigmoid"});
        const bool sigmoid = function.choice("name", functions) == 1;
        const auto threshold =
            static_cast<float>(function.number("threshold", {0, 30}).value_or(0));
        if (unit.part >= Part::top && sigmoid) unit.parameters.function = Function::sigmoid;
        if (unit.part == Part::emotion || unit.parameters.function == Function::sigmoid)
            unit.parameters.threshold = threshold;
        add(std::move(unit));
    }

    /// False if the input names nothing and must be dropped.
    bool resolve(Definition::Input& input) {
        if (find(input.from) != nullptr) return true;
        for (const Unit& unit : definition_.units) {
            if (lower_case(unit.name) != lower_case(input.from)) continue;
            warnings_->add(input.where, fmt::format("nothing is called {}; reading it as {}",
                                                    input.from, unit.name));
            input.from = unit.name;
            return true;
        }
        warnings_->add(input.where,
                       fmt::format("nothing is called {}; this input is left out", input.from));
        return false;
    }

    void review_subjects() {
        for (const auto& [name, where] : subjects_) {
            if (find(name) == nullptr)
                warnings_->add(where, fmt::format("the cortex has no sensor {}", name));
        }
    }

    Warnings* warnings_;
    Definition definition_;
    std::vector<std::pair<std::string, Location>> subjects_;
};

}  // namespace

bool is_whole_brain(const xml::Node& root) {
    return std::ranges::count(root.children, "brain_conf", &xml::Node::name) > 0;
}

Definition read_brain(const xml::Node& meta, Sources& sources, Warnings& warnings) {
    xml::Reader reader(meta, "contents");
    reader.tolerate_text();
    const xml::Element general = reader.root().child("general_conf");
    const xml::Element brain = reader.root().child("brain_conf");
    if (!brain.present())
        reader.root().fail({}, "expected a meta-configuration, with a <brain_conf> inside");

    Assembly assembly(warnings);
    const auto read = [&](const xml::Element& element, std::string_view attribute) {
        const std::string path = element.required_text(attribute);
        assembly.read_part(xml::parse(
            sources.open_beside(meta.place.origin->key, path, element.location(attribute))));
    };
    for (const auto* file :
         {"cortex_file", "hypothalamus_file", "amygdala_file", "basalganglia_file"})
        read(brain, file);
    for (const auto* file : {"send_file", "receive_file"}) {
        if (general.has(file)) read(general, file);
    }
    reader.finish();

    Definition definition = assembly.finish(brain.location());
    for (const Unit& unit : definition.units) {
        const auto listens = [&](const Unit& other) {
            return std::ranges::count(other.inputs, unit.name, &Definition::Input::from) > 0;
        };
        if (unit.part == Part::emotion && std::ranges::none_of(definition.units, listens)) {
            warnings.add(unit.where,
                         fmt::format("{} feeds no node; only the body feels it", unit.name));
        }
    }
    return definition;
}

void check_part(const xml::Node& root, Warnings& warnings) {
    Assembly assembly(warnings);
    assembly.read_part(root);
    assembly.assume_other_parts();
    const Definition definition = assembly.finish(root.place.location());
    reject_cycles(definition);
    review_units(definition, warnings);
}

}  // namespace skittish::brain::thesis
