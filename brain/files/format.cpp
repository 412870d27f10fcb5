#include "brain/files/format.hpp"

#include <fmt/core.h>

#include "brain/bamuva/format.hpp"
#include "brain/files/memory_format.hpp"
#include "brain/files/review.hpp"
#include "brain/files/thesis.hpp"
#include "common/xml/reader.hpp"

namespace skittish::brain {
namespace {

constexpr xml::Range weights{-1000, 1000};
constexpr xml::Range persistences{0, 1};
constexpr xml::Range seconds{0, 1e6, "seconds"};

constexpr auto unit_elements = std::to_array<std::string_view>(
    {"sensor", "drive", "emotion", "top", "intermediate", "bottom"});
constexpr auto module_elements =
    std::to_array<std::string_view>({"cortex", "hypothalamus", "amygdala", "basal-ganglia"});

/// Calls `visit(attribute, number, range)` for each number that this kind of unit has.
void numbers_of(Part part, auto& parameters, const auto& visit) {
    if (part == Part::sensor) {
        visit("weight", parameters.weight, weights);
    } else if (part == Part::drive) {
        visit("growth", parameters.bias, xml::Range{-1000, 1000, "a rate per second"});
        visit("start", parameters.start, xml::Range{-drive_limit, drive_limit});
        visit("spread", parameters.spread, xml::Range{0, 2 * drive_limit});
    } else {
        visit("bias", parameters.bias, weights);
    }
    if (parameters.shape != Shape::sigmoid) {
        visit("power", parameters.power, xml::Range{0.01F, 100});
    } else if (part == Part::emotion || parameters.function == Function::sigmoid) {
        // An emotion is scaled by what its curve has left above rest, so it cannot start near 1.
        visit("threshold", parameters.threshold,
              part == Part::emotion ? xml::Range{0, 1000} : weights);
        visit("gain", parameters.gain, xml::Range{0.01F, 1000});
    }
    if (part == Part::emotion) {
        visit("rise", parameters.rise_s, seconds);
        visit("fall", parameters.fall_s, seconds);
    }
}

Definition::Unit read_unit(const xml::Element& element, Part part, KnownSenses senses) {
    Definition::Unit unit{element.required_name("name"), part, {}, {}, element.location()};
    Parameters& parameters = unit.parameters;
    if (part == Part::sensor && element.has("feeling")) {
        parameters.feeling =
            static_cast<std::uint8_t>(element.required_choice("feeling", feeling_names));
    } else if (part == Part::sensor) {
        unit.sense = read_sense(element, element.has("sense") ? "sense" : "name", senses);
    }
    if (part == Part::emotion) {
        parameters.shape = static_cast<Shape>(element.choice("function", shape_names).value_or(0));
        if (parameters.shape == Shape::sigmoid) parameters.threshold = 0.5F;
    }
    if (part >= Part::top) {
        parameters.function =
            static_cast<Function>(element.choice("function", function_names).value_or(0));
    }
    if (part == Part::bottom) {
        const auto possible = std::span(action_names).subspan(1);  // all but "dead"
        parameters.action = static_cast<Action>(
            1 + element.required_choice(element.has("action") ? "action" : "name", possible));
    }
    numbers_of(part, parameters, [&](std::string_view name, Trait& value, const xml::Range& range) {
        element.read(name, value, range);
    });
    element.read("plot", parameters.plot);
    if (part == Part::sensor) return unit;
    for (const xml::Element& child : element.children({"input"})) {
        Definition::Input input{child.required_name("from"),
                                child.has("times") ? child.required_name("times") : "", 1,
                                child.location()};
        child.read("weight", input.weight, weights);
        unit.inputs.push_back(std::move(input));
    }
    return unit;
}

void read_unit_values(const xml::Element& element, Program& program, Program::Unit& unit) {
    numbers_of(unit.part, unit.parameters,
               [&](std::string_view name, Trait& value, const xml::Range& range) {
                   element.read(name, value, range);
               });
    const std::vector<xml::Element> inputs = element.children({"input"});
    for (std::size_t i = 0; i < unit.input_count; ++i)
        inputs[i].read("weight", program.inputs[unit.first_input + i].weight, weights);
}

std::size_t module_of(Part part) { return std::min(index(part), index(Part::top)); }

std::string to_xml(const Program& program, const Program::Unit& unit) {
    const std::string_view element = unit_elements.at(index(unit.part));
    std::string text = fmt::format("<{} name=\"{}\"", element, xml::escaped(unit.name));
    const auto add = [&text](std::string_view name, const auto& value) {
        text +=
            fmt::format(" {}=\"{}\"", name, value);  // the shortest digits that read back exactly
    };
    if (unit.parameters.feeling) {
        add("feeling", feeling_names.at(*unit.parameters.feeling));
    } else if (unit.part == Part::sensor) {
        add("sense", xml::escaped(program.senses[unit.row]));
    }
    if (unit.parameters.shape != Shape::sigmoid)
        add("function", shape_names.at(index(unit.parameters.shape)));
    if (unit.part >= Part::top) add("function", function_names.at(index(unit.parameters.function)));
    if (unit.part == Part::bottom) add("action", name_of(unit.parameters.action));
    numbers_of(unit.part, unit.parameters,
               [&](std::string_view name, const Trait& number, const xml::Range& /*range*/) {
                   add(name, number.usual);
               });
    if (unit.parameters.plot) add("plot", "on");
    text += ">";
    for (const Program::Input& input : program.inputs_of(unit)) {
        text += "<input";
        add("from", xml::escaped(program.units[input.from].name));
        if (input.times != Program::none)
            add("times", xml::escaped(program.units[input.times].name));
        add("weight", input.weight.usual);
        text += "/>";
    }
    return text + fmt::format("</{}>\n", element);
}

/// Every number of a program that can vary, in an order that its XML keeps.
template <class AnyProgram>
auto traits_of(AnyProgram& program) {
    std::vector<decltype(&program.persistence)> traits{&program.persistence};
    for (auto& unit : program.units) {
        numbers_of(unit.part, unit.parameters,
                   [&](std::string_view /*name*/, auto& number, const xml::Range& /*range*/) {
                       traits.push_back(&number);
                   });
    }
    for (auto& input : program.inputs) traits.push_back(&input.weight);
    return traits;
}

/// A file cannot say which numbers vary, since a species' genes do. A briefing adds an <own> for
/// each, in the order of their rows.
std::string with_own_numbers(std::string text, const Program& program) {
    const auto traits = traits_of(program);
    std::string elements;
    for (std::size_t row = program.state_rows - program.own_rows; row < program.state_rows; ++row) {
        const auto trait = std::ranges::find(traits, row, &Variation::row);
        elements += fmt::format("<own number=\"{}\" low=\"{}\" high=\"{}\"/>\n",
                                trait - traits.begin(), (*trait)->low, (*trait)->high);
    }
    return text.insert(text.rfind("</"), elements);
}

Program from_briefing(std::string_view text) {
    xml::Node root = xml::parse({"a brain sent by the world", text});
    xml::Node own{root.name, root.place};
    const auto is_own = [](const xml::Node& child) { return child.name == "own"; };
    std::ranges::copy_if(root.children, std::back_inserter(own.children), is_own);
    std::erase_if(root.children, is_own);
    Program program = read(root, {});
    const auto traits = traits_of(program);
    xml::Reader reader(own, own.name);
    for (const xml::Element& element : reader.root().children({"own"})) {
        Trait& trait = *traits[element.count("number", 0, traits.size() - 1).value_or(0)];
        element.read("low", trait.low, {-1e6, 1e6});
        element.read("high", trait.high, {-1e6, 1e6});
        trait.row = program.add_own_row({trait.low, trait.high});
    }
    return program;
}

}  // namespace

Definition read_definition(const xml::Node& root, KnownSenses senses) {
    xml::Reader reader(root, "brain");
    const xml::Element brain = reader.root();
    Definition definition{
        .units = {}, .persistence = 0.15F, .where = brain.location(), .known_senses = senses};
    for (std::size_t part = 0; part < unit_elements.size(); ++part) {
        const xml::Element module =
            brain.child(module_elements.at(module_of(static_cast<Part>(part))));
        for (const xml::Element& element : module.children({unit_elements.at(part)})) {
            definition.units.push_back(read_unit(element, static_cast<Part>(part), senses));
        }
    }
    brain.child("basal-ganglia").read("persistence", definition.persistence, persistences);
    definition.memory = read_memory(brain.child("memory"));
    reader.finish();
    return definition;
}

void read_values(const xml::Element& root, Program& program) {
    if (program.script) return;
    auto unit = program.units.begin();
    for (std::size_t part = 0; part < unit_elements.size(); ++part) {
        const xml::Element module =
            root.child(module_elements.at(module_of(static_cast<Part>(part))));
        for (const xml::Element& element : module.children({unit_elements.at(part)})) {
            if (element.holds_change()) read_unit_values(element, program, *unit);
            ++unit;
        }
    }
    root.child("basal-ganglia").read("persistence", program.persistence, persistences);
}

Program read(const xml::Node& root, KnownSenses senses) {
    return root.name == "bamuva" ? read_bamuva(root, senses)
                                 : compile(read_definition(root, senses));
}

Program load(const xml::Node& root, Sources& sources, Warnings& warnings, KnownSenses senses) {
    if (root.name == "bamuva") return read(root, senses);
    const Definition definition = thesis::is_thesis_file(root)
                                      ? thesis::read_brain(root, sources, warnings)
                                      : read_definition(root, senses);
    Program program = compile(definition);
    review_units(definition, warnings);
    review_wiring(definition, warnings);
    return program;
}

std::string to_xml(const Program& program) {
    if (program.script) return bamuva_to_xml(program, *program.script);
    std::string text = "<brain version=\"1\">\n";
    if (program.memory) text += to_xml(*program.memory);
    for (std::size_t module = 0; module < module_elements.size(); ++module) {
        const bool selects = module == module_of(Part::bottom);
        text += fmt::format(
            "<{}{}>\n", module_elements.at(module),
            selects ? fmt::format(" persistence=\"{}\"", program.persistence.usual) : "");
        for (const Program::Unit& unit : program.units) {
            if (module_of(unit.part) == module) text += to_xml(program, unit);
        }
        text += fmt::format("</{}>\n", module_elements.at(module));
    }
    return text + "</brain>\n";
}

Program from_xml(std::string_view text, const std::string& shown, KnownSenses senses) {
    return read(xml::parse({shown, text}), senses);
}

Bytes encode_briefing(std::span<const Program> programs) {
    Bytes bytes;
    ByteWriter out(bytes);
    out.put(static_cast<std::uint32_t>(programs.size()));
    for (const Program& program : programs)
        out.put_text(with_own_numbers(to_xml(program), program));
    return bytes;
}

std::vector<Program> decode_briefing(ByteView bytes) {
    ByteReader in(bytes);
    std::vector<Program> programs;
    for (auto left = in.get<std::uint32_t>(); left > 0; --left)
        programs.push_back(from_briefing(in.get_text()));
    return programs;
}

}  // namespace skittish::brain
