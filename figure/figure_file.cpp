#include "figure/figure_file.hpp"

#include <fmt/core.h>

#include <charconv>
#include <map>
#include <numbers>
#include <ranges>
#include <sstream>

#include "common/os/output_file.hpp"
#include "common/text.hpp"
#include "common/xml/reader.hpp"
#include "figure/model.hpp"
#include "figure/skeleton.hpp"
#include "figure/thesis.hpp"

namespace skittish::figure {
namespace {

using xml::Element;
using xml::Range;

constexpr Range place_range{-100, 100, "metres"};
constexpr Range size_range{0, 100, "metres"};
constexpr std::size_t most_keys = 1'000;
constexpr std::size_t most_sections = 10'000;
constexpr glm::vec3 mirror{1, -1, 1};

/// From `fewest` to `most` numbers, with spaces between.
std::vector<float> numbers(const Element& element, std::string_view attribute, std::size_t fewest,
                           std::size_t most, const Range& range) {
    const auto fail = [&] {
        element.fail(attribute,
                     fmt::format("expected {}{} numbers with spaces between, each {} from {} to {}",
                                 fewest, fewest == most ? "" : fmt::format(" to {}", most),
                                 range.unit, range.low, range.high));
    };
    std::vector<float> values;
    std::istringstream words(element.required_text(attribute));
    for (std::string word; words >> word;) {
        const double value = parse_number(word).value_or(range.high + 1);
        if (value < range.low || value > range.high) fail();
        values.push_back(static_cast<float>(value));
    }
    if (values.size() < fewest || values.size() > most) fail();
    return values;
}

glm::vec3 point(const Element& element, std::string_view attribute) {
    const std::vector<float> xyz = numbers(element, attribute, 3, 3, place_range);
    return {xyz[0], xyz[1], xyz[2]};
}

bool is_on(const Element& element, std::string_view attribute) {
    bool on = false;
    element.read(attribute, on);
    return on;
}

template <class Map>
std::string expected_key(const std::string& word, const Map& map) {
    const auto names = std::views::keys(map);
    return expected_one_of(word, std::vector<std::string_view>(names.begin(), names.end()));
}

/// The clip to play in place of one that a figure lacks. It comes earlier in the list of moves.
Move stand_in_for(Move move) {
    switch (move) {
        case Move::graze: return Move::lower_head;
        case Move::drink: return Move::graze;
        case Move::ruminate: return Move::lie;
        default: return Move::stand;
    }
}

/// What a name stands for: a joint, or a left and a right one.
struct Sides {
    JointIndex left;
    JointIndex right;

    [[nodiscard]] bool paired() const { return left != right; }
};

class FigureReader {
  public:
    explicit FigureReader(Sources& sources) : sources_(&sources) {}

    Figure read(const Element& root) {
        figure_.height_m =
            static_cast<float>(root.required_number("height", {0.001, 100, "metres"}));
        root.read("lean", figure_.lean, {0, 1, "a share"});
        for (const Element& colour : root.children({"colour"})) read_colour(colour);
        if (!root.child("joint").present()) root.fail({}, "expected a <joint>, the root of all");
        read_joint(root.child("joint"), {0, 0});
        read_eye(root.child("eye"));
        for (const Element& part : root.children({"tube", "ball"})) read_shape(part);
        for (const Element& model : root.children({"model"})) read_model(model);
        if (figure_.tubes.empty() && figure_.models.empty())
            root.fail({}, "expected something to draw: a <tube>, a <ball> or a <model>");
        read_clips(root);
        return std::move(figure_);
    }

  private:
    void read_colour(const Element& element) {
        const std::string hex = element.required_text("rgb");
        std::uint32_t rgb = 0;
        const char* const end = hex.data() + hex.size();
        if (hex.size() != 7 || hex[0] != '#' || std::from_chars(&hex[1], end, rgb, 16).ptr != end)
            element.fail("rgb", "expected # and six hexadecimal digits");
        colours_[element.required_name("name")] =
            Colour(rgb >> 16U, (rgb >> 8U) & 0xFFU, rgb & 0xFFU) / 255.0F;
    }

    template <class Value>
    static Value named(const Element& element, std::string_view attribute,
                       const std::map<std::string, Value>& known) {
        const std::string name = element.required_text(attribute);
        if (known.empty()) element.fail(attribute, "expected a <colour> of this name");
        if (!known.contains(name)) element.fail(attribute, expected_key(name, known));
        return known.at(name);
    }

    Sides add_joint(const Element& element, const std::string& name, glm::vec3 at, Sides parent,
                    bool pair) {
        const auto claim = [&](const std::string& word, Sides sides) {
            if (!joints_.emplace(word, sides).second)
                element.fail("name", "expected a name that no other joint has");
            return sides;
        };
        const auto add = [&](const std::string& word, JointIndex to, glm::vec3 place) {
            if (figure_.joints.size() == most_joints)
                element.fail({}, fmt::format("expected at most {} joints", most_joints));
            const auto joint = static_cast<JointIndex>(figure_.joints.size());
            figure_.joints.push_back({word, to, place});
            return claim(word, {joint, joint});
        };
        if (!pair && !parent.paired()) return add(name, parent.left, at);
        return claim(name, {add(name + ".left", parent.left, at).left,
                            add(name + ".right", parent.right, at * mirror).right});
    }

    // NOLINTNEXTLINE(misc-no-recursion): bounded by limits::xml_depth
    void read_joint(const Element& element, Sides parent) {
        const bool pair = !figure_.joints.empty() && is_on(element, "pair");
        const Sides joint =
            add_joint(element, element.required_name("name"), point(element, "at"), parent, pair);
        for (const Element& child : element.children({"joint", "leg"})) {
            if (child.name() == "leg") {
                read_leg(child, joint);
            } else {
                read_joint(child, joint);
            }
        }
    }

    void read_leg(const Element& element, Sides parent) {
        if (figure_.legs.size() == most_legs)
            element.fail({}, fmt::format("expected at most {} pairs of legs", most_legs / 2));
        const std::string name = element.required_name("name");
        const std::array at{point(element, "hip"), point(element, "knee"), point(element, "ankle")};
        if (std::min(at[0].z - at[1].z, at[1].z - at[2].z) < 1e-4F)
            element.fail("knee", "expected a knee below the hip and above the ankle");
        const Sides hip = add_joint(element, name + "-hip", at[0], parent, true);
        const Sides knee = add_joint(element, name + "-knee", at[1], hip, true);
        const Sides ankle = add_joint(element, name + "-ankle", at[2], knee, true);
        figure_.legs.push_back({hip.left, knee.left, ankle.left});
        figure_.legs.push_back({hip.right, knee.right, ankle.right});
    }

    void read_eye(const Element& element) {
        figure_.eye = element.present() ? point(element, "at") : glm::vec3(0, 0, figure_.height_m);
        if (element.present()) figure_.eye_joint = named(element, "joint", joints_).left;
    }

    void read_shape(const Element& element) {
        Tube tube;
        tube.sides = static_cast<int>(element.count("sides", 3, 32).value_or(6));
        element.read("rough", tube.roughness, {0, 0.5, "a share"});
        tube.seen =
            static_cast<Detail>(element.choice("seen", detail_names).value_or(index(Detail::far)));
        const Sides joint = named(element, "joint", joints_);
        CrossSection style{.joint = joint.left,
                           .coat = Coat::plain(named(element, "colour", colours_))};
        read_coat(element, style.coat);
        std::vector<Sides> joints;
        if (element.name() == "ball") {
            tube.sections = ball_sections(element, style, tube.sides);
            joints.assign(tube.sections.size(), joint);
        } else {
            for (const Element& section : element.children({"ring"})) {
                joints.push_back(section.has("joint") ? named(section, "joint", joints_) : joint);
                style.joint = joints.back().left;
                read_section(section, style);
                if (!tube.sections.empty() &&
                    glm::distance(tube.sections.back().at, style.at) < 1e-5F)
                    section.fail("at", "expected a place apart from the ring before");
                tube.sections.push_back(style);
            }
            if (tube.sections.size() < 2) element.fail({}, "expected at least two <ring>s");
            const auto open = [](const CrossSection& section) {
                return std::min(section.radii.x, section.radii.y) >= 1e-4F;
            };
            if (std::ranges::none_of(tube.sections, open))
                element.fail({}, "expected a <ring> with a radius above 0");
        }
        sections_ += tube.sections.size();
        if (sections_ > most_sections)
            element.fail({}, fmt::format("expected at most {} rings in a figure", most_sections));

        figure_.tubes.push_back(tube);
        if (!is_on(element, "pair") && !joint.paired()) return;
        for (std::size_t i = 0; i < joints.size(); ++i) {
            tube.sections[i].at *= mirror;
            tube.sections[i].joint = joints[i].right;
        }
        figure_.tubes.push_back(tube);
    }

    /// An attribute that the <ring> leaves out keeps the value that the ring before had.
    void read_coat(const Element& element, Coat& coat) const {
        if (element.has("colour")) coat = Coat::plain(named(element, "colour", colours_));
        if (element.has("over")) coat.over = named(element, "over", colours_);
        if (element.has("under")) coat.under = named(element, "under", colours_);
    }

    void read_section(const Element& element, CrossSection& section) const {
        section.at = point(element, "at");
        const std::vector<float> radii = numbers(element, "radius", 1, 2, size_range);
        section.radii = {radii.front(), radii.back()};
        read_coat(element, section.coat);
    }

    /// A ball is a tube from pole to pole.
    static std::vector<CrossSection> ball_sections(const Element& element, CrossSection section,
                                                   int sides) {
        const glm::vec3 centre = point(element, "at");
        std::vector<float> radii = numbers(element, "radius", 1, 3, {1e-3, 100, "metres"});
        radii.resize(3, radii.back());
        const int bands = sides / 2 + 1;
        std::vector<CrossSection> sections;
        for (int i = 0; i <= bands; ++i) {
            const float angle =
                std::numbers::pi_v<float> * static_cast<float>(i) / static_cast<float>(bands);
            section.at = centre - glm::vec3(radii[0] * std::cos(angle), 0, 0);
            section.radii = glm::vec2(radii[1], radii[2]) * (i == bands ? 0 : std::sin(angle));
            sections.push_back(section);
        }
        return sections;
    }

    void read_model(const Element& element) {
        const Sides joint = named(element, "joint", joints_);
        if (joint.paired()) element.fail("joint", "expected one of the pair: add .left or .right");
        MeshFile model = open_model(*sources_, element.place("file").origin->key,
                                    element.required_text("file"), element.location("file"));
        model.joint = joint.left;
        model.at = element.has("at") ? point(element, "at") : figure_.joints[joint.left].at;
        element.read("scale", model.scale, {1e-6, 1e6, "a factor"});
        model.y_up = element.choice("up", std::to_array<std::string_view>({"y", "z"})) != 1;
        figure_.models.push_back(std::move(model));
    }

    void read_clips(const Element& root) {
        std::array<bool, move_names.size()> given{};
        for (const Element& element : root.children({"clip"})) {
            const std::size_t move = element.required_choice("name", move_names);
            if (given.at(move)) element.fail("name", "expected one clip of each name");
            if (const auto like = element.choice("like", move_names)) {
                if (!given.at(*like)) element.fail("like", "expected a clip from further up");
                figure_.clips.at(move) = figure_.clips.at(*like);
            }
            given.at(move) = true;
            read_clip(element, static_cast<Move>(move));
        }
        if (!given[index(Move::lower_head)]) {
            figure_.clip(Move::lower_head) =
                figure_.clip(given[index(Move::graze)] ? Move::graze : Move::stand);
        }
        for (std::size_t move = index(Move::graze); move < index(Move::fall); ++move) {
            if (!given.at(move))
                figure_.clips.at(move) = figure_.clip(stand_in_for(static_cast<Move>(move)));
        }
        figure_.clip(Move::fly).planted = false;
        if (!given[index(Move::fall)]) figure_.clip(Move::fall) = plain_fall(figure_);
    }

    void read_clip(const Element& element, Move move) {
        Clip& clip = figure_.clip(move);
        if (move == Move::walk || move == Move::trot || move == Move::gallop) {
            read_gait(element, move);
        } else {
            element.read("seconds", clip.seconds, {0.05, 600, "seconds"});
            element.read("planted", clip.planted);
        }
        for (const Element& keys : element.children({"keys"})) {
            const Sides joint = named(keys, "joint", joints_);
            for (std::size_t c = 0; c < channel_names.size(); ++c) {
                if (keys.has(channel_names.at(c)))
                    read_track(keys, joint, static_cast<Channel>(c), move != Move::fall, clip);
            }
        }
    }

    void read_gait(const Element& element, Move move) {
        Gait gait{.move = move};
        gait.speed_m_per_s =
            static_cast<float>(element.required_number("speed", {0.001, 100, "metres a second"}));
        gait.stride_m =
            static_cast<float>(element.required_number("stride", {0.001, 100, "metres"}));
        if (!figure_.gaits.empty() && gait.speed_m_per_s <= figure_.gaits.back().speed_m_per_s)
            element.fail("speed", "expected a gait faster than the one before");
        if (const std::size_t legs = figure_.legs.size(); legs > 0) {
            gait.lift_m = 0.07F * figure_.height_m;
            element.read("lift", gait.lift_m, size_range);
            element.read("duty", gait.duty, {0.05, 0.95, "a share"});
            std::ranges::copy(numbers(element, "footfalls", legs, legs, {0, 1, "a phase"}),
                              gait.footfalls.begin());
        }
        figure_.gaits.push_back(gait);
    }

    static void read_track(const Element& element, Sides joint, Channel channel, bool loops,
                           Clip& clip) {
        const bool angle = channel < Channel::x;
        const std::vector<float> values =
            numbers(element, channel_names.at(index(channel)), 1, most_keys,
                    angle ? Range{-360, 360, "degrees"} : place_range);
        const std::vector<float> phases = phases_of(element, values.size(), loops);
        const auto add = [&](JointIndex to, float sign) {
            std::vector<Key> keys(values.size());
            for (std::size_t i = 0; i < keys.size(); ++i)
                keys[i] = {phases[i], sign * (angle ? glm::radians(values[i]) : values[i])};
            std::erase_if(clip.tracks, [&](const Track& track) {
                return track.joint == to && track.channel == channel;
            });
            clip.tracks.push_back(make_track(to, channel, std::move(keys), loops));
        };
        add(joint.left, 1);
        const bool handed =
            channel == Channel::roll || channel == Channel::yaw || channel == Channel::y;
        if (joint.paired()) add(joint.right, handed ? -1 : 1);
    }

    static std::vector<float> phases_of(const Element& element, std::size_t count, bool loops) {
        if (element.has("at")) {
            std::vector<float> phases = numbers(element, "at", count, count, {0, 1, "a phase"});
            const auto too_close = [](float a, float b) { return b - a < 1e-4F; };
            if (std::ranges::adjacent_find(phases, too_close) != phases.end() ||
                (loops && too_close(phases.back(), 1)))
                element.fail("at", "expected rising phases, and below 1 in a clip that loops");
            return phases;
        }
        std::vector<float> phases(count);
        for (std::size_t i = 1; i < count; ++i)
            phases[i] = static_cast<float>(i) / static_cast<float>(loops ? count : count - 1);
        return phases;
    }

    Sources* sources_;
    Figure figure_;
    std::map<std::string, Colour> colours_;
    std::map<std::string, Sides> joints_;
    std::size_t sections_ = 0;
};

Figure read_figure(const Source& source, Sources& sources) {
    const xml::Node root = xml::parse(source);
    xml::Reader reader(root, "figure");
    Figure figure = FigureReader(sources).read(reader.root());
    reader.finish();
    return figure;
}

}  // namespace

Figure load_figure(Sources& sources, const std::string& name_or_key, const Location& asker) {
    const Source source = is_bare_name(name_or_key)
                              ? sources.open_named({}, "figures", name_or_key, asker)
                              : sources.open(name_or_key, asker);
    Figure figure = has_extension(source.key, ".geom") ? read_thesis_figure(source, sources)
                                                       : read_figure(source, sources);
    figure.name = std::filesystem::path(source.key).stem().string();
    return figure;
}

}  // namespace skittish::figure
