#include <fmt/core.h>

#include <ranges>

#include "common/limits.hpp"
#include "common/text.hpp"
#include "figure/with_figures.hpp"
#include "lab/study/design/questions.hpp"
#include "lab/study/design/study.hpp"
#include "server/map_program.hpp"

namespace skittish::study {
namespace {

using xml::Element;

constexpr std::size_t most_conditions = 50;
constexpr std::uint32_t most_live_animals = 500;
constexpr double longest_clip_s = 3600;
/// By Kind.
constexpr auto condition_tags = std::to_array<std::string_view>({"condition", "mood", "shape"});

/// A <set>, with its place for when the scenario refuses it.
struct Change {
    Override what;
    Element element;
};

/// What a condition takes from the study, unless it says otherwise.
struct ConditionDefaults {
    std::optional<Element> scenario;  ///< the element that names it
    std::vector<Change> changes;
    std::vector<Element> cameras;  ///< the last has the last word
};

ConditionDefaults staged(const Element& element, Kind kind, ConditionDefaults staging) {
    if (element.has("scenario")) staging.scenario = element;
    for (const Element& set : element.children({"set"}))
        staging.changes.push_back({{set.required_text("path"), set.required_text("value")}, set});
    if (kind != Kind::moods) staging.cameras.push_back(element.child("camera"));
    return staging;
}

std::shared_ptr<const Model> load_staged(const Study& study, const Element& condition,
                                         const ConditionDefaults& staging, Warnings& warnings) {
    if (!staging.scenario) condition.fail("", "expected a scenario, here or on the <study>");
    const std::string name = staging.scenario->required_text("scenario");
    Sources sources;
    const Source source =
        sources.open_named(study.file, "scenarios", name, staging.scenario->location("scenario"));
    std::vector<Override> overrides;
    overrides.reserve(staging.changes.size());
    for (const Change& change : staging.changes) overrides.push_back(change.what);
    try {
        return figure::with_figures(parse_scenario(source.key, std::string(source.bytes), overrides,
                                                   warnings, map_reader()));
    } catch (const InputError& error) {
        // The scenario's loader knows a change only as an option of the command line.
        const std::string_view message = error.what();
        for (const auto& [what, element] : staging.changes) {
            const std::string option = fmt::format("--set {}={}: ", what.path, what.value);
            if (message.starts_with(option))
                element.fail("", std::string(message.substr(option.size())));
        }
        throw;
    }
}

Camera read_camera(const std::vector<Element>& elements, const Model& scenario) {
    const double end_s = scenario.ticks / scenario.tick_rate_hz;
    const xml::Range times{0, end_s, "seconds of the scenario"};
    const auto last = [&](std::string_view name, const xml::Range& range) {
        std::optional<double> value;
        for (const Element& element : elements) {
            if (const auto own = element.number(name, range)) value = own;
        }
        return value;
    };
    Camera camera{last("from", times).value_or(0), last("until", times).value_or(end_s)};
    if (const auto at_s = last("at", times)) {
        camera = {*at_s};
    } else if (const double length_s = camera.until_s.value_or(0) - camera.from_s;
               length_s <= 0 || length_s > longest_clip_s) {
        throw InputError(elements.back().location(),
                         fmt::format("expected a <camera> whose until is after its from, by at "
                                     "most {} s",
                                     longest_clip_s));
    }

    const auto pass = [&](std::string_view name, const xml::Range& range) {
        if (const auto value = last(name, range))
            camera.options.push_back(fmt::format("--{}={}", name, *value));
    };
    const xml::Range pixels{64, 4096, "pixels"};
    camera.options = {fmt::format("--size={:.0f}x{:.0f}", last("width", pixels).value_or(960),
                                  last("height", pixels).value_or(540)),
                      fmt::format("--fps={}", last("fps", {1, 60}).value_or(24))};
    pass("distance", {1, 30'000, "metres"});
    pass("bearing", {-360, 360, "degrees"});
    pass("pitch", {0, 90, "degrees"});
    const auto x = last("x", {-limits::reach_m, limits::reach_m, "metres"});
    const auto y = last("y", {-limits::reach_m, limits::reach_m, "metres"});
    if (x || y)
        camera.options.push_back(fmt::format("--place={},{}", x.value_or(0), y.value_or(0)));
    return camera;
}

std::vector<std::string> read_names(const Element& element, std::string_view attribute) {
    const std::string list = element.text(attribute).value_or("");
    std::vector<std::string> names;
    for (const auto part : std::views::split(list, ',')) {
        const std::string_view name = trimmed({part.begin(), part.end()});
        if (!name.empty()) names.emplace_back(name);
    }
    return names;
}

/// The page draws the swarm alone, so no event and no predator may disturb it.
Condition mood_condition(const Study& study, std::string_view mood, const Element& element,
                         ConditionDefaults staging, Warnings& warnings) {
    staging.changes.push_back({{"swarm.mood", std::string(mood)}, element});
    staging.changes.push_back({{"rules.escape", "off"}, element});
    auto scenario = std::make_shared<Model>(*load_staged(study, element, staging, warnings));
    scenario->events.clear();
    if (scenario->animals > most_live_animals) {
        element.fail("", fmt::format("expected a scenario of at most {} animals, since each "
                                     "participant runs their own",
                                     most_live_animals));
    }
    return {std::string(mood), element.location(), std::move(scenario)};
}

Condition read_condition(const Study& study, const Element& element,
                         const ConditionDefaults& common, Warnings& warnings) {
    if (study.kind == Kind::moods) {
        const std::size_t mood = element.required_choice("name", flight::mood_names);
        return mood_condition(study, flight::mood_names.at(mood), element,
                              staged(element, study.kind, common), warnings);
    }
    Condition condition{element.required_name("name"), element.location()};
    if (study.kind == Kind::shapes) {
        condition.exact = read_names(element, "exact");
        condition.reasonable = read_names(element, "reasonable");
    }
    const ConditionDefaults staging = staged(element, study.kind, common);
    if (const auto video = element.text("video")) {
        if (element.has("scenario") || staging.changes.size() > common.changes.size() ||
            staging.cameras.back().present()) {
            element.fail("video", "expected no scenario, <set> or <camera> beside a video");
        }
        condition.video = key_beside(study.file, *video);
        return condition;
    }
    condition.scenario = load_staged(study, element, staging, warnings);
    condition.camera = read_camera(staging.cameras, *condition.scenario);
    return condition;
}

void read_conditions(const Element& root, Study& study, Warnings& warnings) {
    const ConditionDefaults common = staged(root, study.kind, {});
    const std::string_view tag = condition_tags.at(index(study.kind));
    for (const Element& element : root.children({tag})) {
        if (study.conditions.size() == most_conditions)
            element.fail("", fmt::format("expected at most {} of these", most_conditions));
        Condition condition = read_condition(study, element, common, warnings);
        if (std::ranges::count(study.conditions, condition.name, &Condition::name) > 0)
            element.fail("name", "expected each name once");
        study.conditions.push_back(std::move(condition));
    }
    if (study.kind == Kind::moods && study.conditions.empty()) {
        for (const std::string_view mood : flight::mood_names)
            study.conditions.push_back(mood_condition(study, mood, root, common, warnings));
    }
    const auto has_video = [](const Condition& condition) { return !condition.video.empty(); };
    if (std::ranges::all_of(study.conditions, has_video)) common.cameras.front().ignore();
}

/// Those that were planned or, if none was, every pair.
void read_comparisons(const Element& root, Study& study) {
    std::vector<std::string_view> names;
    names.reserve(study.conditions.size());
    for (const Condition& condition : study.conditions) names.emplace_back(condition.name);
    for (const Element& element : root.children({"compare"})) {
        const auto named = [&](std::string_view attribute) {
            const std::string name = element.required_text(attribute);
            if (const auto found = index_of(names, name)) return *found;
            element.fail(attribute, expected_one_of(name, names));
        };
        const std::size_t first = named("first");
        const std::size_t second = named("second");
        if (first == second || index_of(study.comparisons, std::pair{first, second}) ||
            index_of(study.comparisons, std::pair{second, first})) {
            element.fail("second", "expected two different names, and each pair once");
        }
        study.comparisons.emplace_back(first, second);
    }
    if (!study.comparisons.empty()) return;
    for (std::size_t first = 0; first < names.size(); ++first) {
        for (std::size_t second = first + 1; second < names.size(); ++second)
            study.comparisons.emplace_back(first, second);
    }
}

}  // namespace

Study load_study(const std::string& argument, Warnings& warnings) {
    Sources sources;
    const Source source = sources.open(key_of_argument(argument, "studies"), {});
    const xml::Node tree = xml::parse(source);
    xml::Reader reader(tree, "study");
    const Element root = reader.root();

    Study study{.file = source.key, .xml = std::string(source.bytes)};
    study.kind = static_cast<Kind>(root.choice("kind", kind_names).value_or(0));
    study.title = root.text("title").value_or("What do you see?");
    study.about = root.text("about").value_or("");
    study.thanks = root.text("thanks").value_or("Your answers are saved. You can close this page.");
    study.most_participants = static_cast<std::uint32_t>(
        root.count("participants", 1, 100'000).value_or(study.most_participants));
    if (study.kind == Kind::moods) {
        study.presets =
            flight::load_presets(sources, study.file, root.text("presets").value_or("law-final"),
                                 root.location("presets"));
    }
    read_conditions(root, study, warnings);
    read_questions(root, study);
    read_comparisons(root, study);
    reader.finish();
    if (study.conditions.empty())
        root.fail("", fmt::format("expected a <{}>", condition_tags.at(index(study.kind))));
    if (study.questions.empty()) root.fail("", "expected a <question>");
    return study;
}

}  // namespace skittish::study
