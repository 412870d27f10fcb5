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
constexpr xml::Range seconds{0, 1e6, "seconds"};

constexpr auto unit_elements = std::to_array<std::string_view>(
    {"sensor", "drive", "emotion", "top", "intermediate", "bottom"});
constexpr auto module_elements =
    std::to_array<std::string_view>({"cortex", "hypothalamus", "amygdala", "basal-ganglia"});

/// Calls `visit(attribute, number, range)` for each number that this kind of unit has.
void numbers_of(Part part, auto& tuning, const auto& visit) {
    if (part == Part::sensor) {
        visit("weight", tuning.weight, weights);
    } else if (part == Part::drive) {
        visit("growth", tuning.bias, xml::Range{-1000, 1000, "a rate per second"});
        visit("start", tuning.start, xml::Range{-drive_limit, drive_limit});
        visit("spread", tuning.spread, xml::Range{0, 2 * drive_limit});
    } else {
        visit("bias", tuning.bias, weights);
    }
    if (tuning.shape != Shape::sigmoid) {
        visit("power", tuning.power, xml::Range{0.01F, 100});
    } else if (part == Part::emotion || tuning.function == Function::sigmoid) {
        // An emotion is scaled by what its curve has left above rest, so it cannot start near 1.
        visit("threshold", tuning.threshold, part == Part::emotion ? xml::Range{0, 1000} : weights);
        visit("gain", tuning.gain, xml::Range{0.01F, 1000});
    }
    if (part == Part::emotion) {
        visit("rise", tuning.rise_s, seconds);
        visit("fall", tuning.fall_s, seconds);
    }
}

Definition::Unit read_unit(const xml::Element& element, Part part) {
    Definition::Unit unit{element.required_name("name"), part, {}, {}, element.location()};
    Tuning& tuning = unit.tuning;
    if (part == Part::sensor && element.has("feeling")) {
        tuning.feeling =
            static_cast<std::uint8_t>(element.required_choice("feeling", feeling_names));
    } else if (part == Part::sensor) {
        tuning.sense = static_cast<Sense>(
            element.required_choice(element.has("sense") ? "sense" : "name", sense_names));
    }
    if (part == Part::emotion) {
        tuning.shape = static_cast<Shape>(element.choice("function", shape_names).value_or(0));
        if (tuning.shape == Shape::sigmoid) tuning.threshold = 0.5F;
    }
    if (part >= Part::top) {
        tuning.function =
            static_cast<Function>(element.choice("function", function_names).value_or(0));
    }
    if (part == Part::bottom) {
        const auto possible = std::span(action_names).subspan(1);  // all but "dead"
        tuning.action = static_cast<Action>(
            1 + element.required_choice(element.has("action") ? "action" : "name", possible));
    }
    numbers_of(part, tuning, [&](std::string_view name, float& value, const xml::Range& range) {
        element.read(name, value, range);
    });
    element.read("plot", tuning.plot);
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

std::size_t module_of(Part part) { return std::min(index(part), index(Part::top)); }

std::string to_xml(const Program& program, const Program::Unit& unit) {
    const std::string_view element = unit_elements.at(index(unit.part));
    std::string text = fmt::format("<{} name=\"{}\"", element, xml::escaped(unit.name));
    const auto add = [&text](std::string_view name, const auto& value, const auto&... /*range*/) {
        text +=
            fmt::format(" {}=\"{}\"", name, value);  // the shortest digits that read back exactly
    };
    if (unit.tuning.feeling) {
        add("feeling", feeling_names.at(*unit.tuning.feeling));
    } else if (unit.part == Part::sensor) {
        add("sense", name_of(unit.tuning.sense));
    }
    if (unit.tuning.shape != Shape::sigmoid)
        add("function", shape_names.at(index(unit.tuning.shape)));
    if (unit.part >= Part::top) add("function", function_names.at(index(unit.tuning.function)));
    if (unit.part == Part::bottom) add("action", name_of(unit.tuning.action));
    numbers_of(unit.part, unit.tuning, add);
    if (unit.tuning.plot) add("plot", "on");
    text += ">";
    for (const Program::Input& input : program.inputs_of(unit)) {
        text += "<input";
        add("from", xml::escaped(program.units[input.from].name));
        if (input.times != Program::none)
            add("times", xml::escaped(program.units[input.times].name));
        add("weight", input.weight);
        text += "/>";
    }
    return text + fmt::format("</{}>\n", element);
}

}  // namespace

Definition read_definition(const xml::Node& root) {
    xml::Reader reader(root, "brain");
    const xml::Element brain = reader.root();
    Definition definition{.units = {}, .persistence = 0.15F, .where = brain.location()};
    for (std::size_t part = 0; part < unit_elements.size(); ++part) {
        const xml::Element module =
            brain.child(module_elements.at(module_of(static_cast<Part>(part))));
        for (const xml::Element& element : module.children({unit_elements.at(part)})) {
            definition.units.push_back(read_unit(element, static_cast<Part>(part)));
        }
    }
    brain.child("basal-ganglia").read("persistence", definition.persistence, {0, 1});
    definition.profile = read_profile(brain.child("memory"));
    reader.finish();
    return definition;
}

Program read(const xml::Node& root) {
    return root.name == "bamuva" ? read_bamuva(root) : compile(read_definition(root));
}

Program load(const xml::Node& root, Sources& sources, Warnings& warnings) {
    if (root.name == "bamuva") return read(root);
    const Definition definition = thesis::is_thesis_file(root)
                                      ? thesis::read_brain(root, sources, warnings)
                                      : read_definition(root);
    Program program = compile(definition);
    review_units(definition, warnings);
    review_wiring(definition, warnings);
    return program;
}

std::string to_xml(const Program& program) {
    if (program.script) return bamuva_to_xml(program, *program.script);
    std::string text = "<brain version=\"1\">\n";
    if (program.profile) text += to_xml(*program.profile);
    for (std::size_t module = 0; module < module_elements.size(); ++module) {
        const bool selects = module == module_of(Part::bottom);
        text += fmt::format("<{}{}>\n", module_elements.at(module),
                            selects ? fmt::format(" persistence=\"{}\"", program.persistence) : "");
        for (const Program::Unit& unit : program.units) {
            if (module_of(unit.part) == module) text += to_xml(program, unit);
        }
        text += fmt::format("</{}>\n", module_elements.at(module));
    }
    return text + "</brain>\n";
}

Program from_xml(std::string_view text, const std::string& shown) {
    return read(xml::parse({shown, shown, text}));
}

Bytes encode_briefing(std::span<const Program> programs) {
    Bytes bytes;
    ByteWriter out(bytes);
    out.put(static_cast<std::uint32_t>(programs.size()));
    for (const Program& program : programs) out.put_text(to_xml(program));
    return bytes;
}

std::vector<Program> decode_briefing(ByteView bytes) {
    ByteReader in(bytes);
    std::vector<Program> programs;
    for (auto left = in.get<std::uint32_t>(); left > 0; --left) {
        programs.push_back(from_xml(in.get_text(), "a brain sent by the world"));
    }
    return programs;
}

}  // namespace skittish::brain
