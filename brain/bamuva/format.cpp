#include "brain/bamuva/format.hpp"

#include <fmt/core.h>

#include <ranges>

#include "brain/files/definition.hpp"
#include "common/limits.hpp"
#include "common/text.hpp"
#include "common/xml/reader.hpp"

namespace skittish::brain {
namespace {

using xml::Element;

constexpr auto motion_names = std::to_array<std::string_view>({"forward", "turn"});

/// From "x,y x,y ...", or one number for a constant.
Curve read_curve(const Element& element, std::string_view attribute, float lowest) {
    const std::string text = element.required_text(attribute);
    std::string spaced = text;
    std::ranges::replace_if(
        spaced, [](char letter) { return letter == ',' || letter <= ' '; }, ' ');
    std::vector<std::optional<double>> numbers;
    for (const auto word : std::views::split(spaced, ' ')) {
        if (!word.empty()) numbers.push_back(parse_number({word.begin(), word.end()}));
    }
    if (numbers.size() == 1) numbers.insert(numbers.begin(), 0.0);

    Curve curve;
    bool good = !numbers.empty() && numbers.size() % 2 == 0;
    for (std::size_t i = 0; good && i < numbers.size(); i += 2) {
        const double x = numbers[i].value_or(9);
        const double y = numbers[i + 1].value_or(9);
        good = x >= -1 && x <= 1 && y >= lowest && y <= 1 &&
               (curve.points.empty() || static_cast<float>(x) > curve.points.back().x + 1e-6F);
        if (good) curve.points.push_back({static_cast<float>(x), static_cast<float>(y)});
    }
    if (!good) {
        element.fail(attribute,
                     fmt::format("expected points such as \"0,1 1,0\", with x rising within "
                                 "-1 to 1 and y from {} to 1; or one number",
                                 lowest));
    }
    return curve;
}

/// Builds the script, and beside it the units that show its wiring.
class ScriptReader {
  public:
    explicit ScriptReader(KnownSenses known) : known_(known) {}

    Program read(const Element& root) {
        for (const Element& element : root.children({"pattern"})) read_pattern(element);
        for (const Element& element : root.children({"packet"})) read_packet(element);
        const Element script = root.child("script");
        script.read("repeat", script_.repeat);
        for (const Element& element : script.children({"step"})) read_step(element);
        if (script_.steps.empty()) script.fail({}, "expected a <script> with at least one <step>");

        for (const std::string& sense : senses_) {
            wiring_.units.insert(wiring_.units.begin() + static_cast<std::ptrdiff_t>(
                                                             index_of(senses_, sense).value_or(0)),
                                 {sense, Part::sensor, {}, {}, root.location(), sense});
        }
        Program program = compile(wiring_);
        program.script = script_;
        program.add_wish(Wish::focus, {0, largest_label});
        program.add_wish(Wish::forward, {-1, 1});
        program.add_wish(Wish::turn, {-1, 1});
        program.add_rows(1, {0, Script::longest_step_s});
        return program;
    }

  private:
    std::uint16_t read_sensor(const Element& element, std::string_view attribute) {
        const std::string sense = read_sense(element, attribute, known_);
        return static_cast<std::uint16_t>(intern(senses_, sense));
    }

    static std::uint16_t read_reference(const Element& element, std::string_view attribute,
                                        const std::vector<std::string>& names) {
        const std::string name = element.required_name(attribute);
        const auto found = index_of(names, name);
        if (!found) {
            element.fail(attribute,
                         fmt::format("no such {}: {}", attribute,
                                     expected_one_of(name, std::vector<std::string_view>(
                                                               names.begin(), names.end()))));
        }
        return static_cast<std::uint16_t>(*found);
    }

    static void add_name(const Element& element, std::vector<std::string>& names) {
        const std::string name = element.required_name("name");
        if (index_of(names, name)) element.fail("name", "expected a name of its own");
        if (names.size() == limits::nodes)
            element.fail({}, fmt::format("expected at most {} of these", limits::nodes));
        names.push_back(name);
    }

    void read_pattern(const Element& element) {
        add_name(element, pattern_names_);
        const std::uint16_t sensor = read_sensor(element, "sense");
        script_.patterns.push_back(
            {sensor, static_cast<Script::Motion>(element.required_choice("motion", motion_names)),
             read_curve(element, "response", -1), read_curve(element, "utility", 0)});
        wiring_.units.push_back({pattern_names_.back(),
                                 Part::top,
                                 {.plot = true},
                                 {{.from = senses_[sensor]}},
                                 element.location()});
    }

    void read_packet(const Element& element) {
        add_name(element, packet_names_);
        Script::Packet packet{packet_names_.back(), {}};
        for (const Element& use : element.children({"use"}))
            intern(packet.patterns, read_reference(use, "pattern", pattern_names_));
        script_.packets.push_back(std::move(packet));
    }

    void read_step(const Element& element) {
        Script::Step step{
            read_reference(element, "packet", packet_names_),
            static_cast<std::uint32_t>(element.count("beacon", 0, limits::beacons).value_or(0))};
        element.read("above", step.above, {-2, 2});
        element.read("below", step.below, {-2, 2});
        element.read("after", step.after_s, {0, Script::longest_step_s, "seconds"});
        const bool has_level = element.has("above") || element.has("below");
        if (element.has("when") || has_level) step.when = read_sensor(element, "when");
        if (step.when && !has_level) element.fail("when", "expected a level too: above, or below");
        script_.steps.push_back(step);

        const Script::Packet& packet = script_.packets[step.packet];
        Definition::Unit unit{fmt::format("{}-{}", packet.name, script_.steps.size()),
                              Part::bottom,
                              {.action = Action::steer},
                              {},
                              element.location()};
        for (const std::uint16_t pattern : packet.patterns)
            unit.inputs.push_back({.from = pattern_names_[pattern]});
        wiring_.units.push_back(std::move(unit));
    }

    Script script_;
    Definition wiring_;
    KnownSenses known_;
    std::vector<std::string> senses_;
    std::vector<std::string> pattern_names_;
    std::vector<std::string> packet_names_;
};

std::string text_of(const Curve& curve) {
    std::string text;
    for (const Vec2 point : curve.points)
        text += fmt::format("{}{},{}", text.empty() ? "" : " ", point.x, point.y);
    return text;
}

}  // namespace

Program read_bamuva(const xml::Node& root, KnownSenses senses) {
    xml::Reader reader(root, "bamuva");
    Program program = ScriptReader(senses).read(reader.root());
    reader.finish();
    return program;
}

std::string bamuva_to_xml(const Program& program, const Script& script) {
    const auto pattern_name = [&](std::size_t pattern) {
        return xml::escaped(program.units[program.senses.size() + pattern].name);
    };
    std::string text = "<bamuva version=\"1\">\n";
    for (std::size_t i = 0; i < script.patterns.size(); ++i) {
        const Script::Pattern& pattern = script.patterns[i];
        text += fmt::format(
            "<pattern name=\"{}\" sense=\"{}\" motion=\"{}\" response=\"{}\" utility=\"{}\"/>\n",
            pattern_name(i), xml::escaped(program.senses[pattern.sensor]),
            motion_names.at(index(pattern.motion)), text_of(pattern.response),
            text_of(pattern.utility));
    }
    for (const Script::Packet& packet : script.packets) {
        text += fmt::format("<packet name=\"{}\">", xml::escaped(packet.name));
        for (const std::uint16_t pattern : packet.patterns)
            text += fmt::format("<use pattern=\"{}\"/>", pattern_name(pattern));
        text += "</packet>\n";
    }
    text += fmt::format("<script repeat=\"{}\">\n", script.repeat);
    for (const Script::Step& step : script.steps) {
        text +=
            fmt::format(R"(<step packet="{}" beacon="{}" after="{}")",
                        xml::escaped(script.packets[step.packet].name), step.beacon, step.after_s);
        if (step.when) {
            text += fmt::format(R"( when="{}" above="{}" below="{}")",
                                xml::escaped(program.senses[*step.when]), step.above, step.below);
        }
        text += "/>\n";
    }
    return text + "</script>\n</bamuva>\n";
}

}  // namespace skittish::brain
