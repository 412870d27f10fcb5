#include "world/scenario/path_advice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "body/species_file.hpp"
#include "common/shipped_files.hpp"
#include "common/text.hpp"
#include "world/module.hpp"

namespace skittish {
namespace {

using Formats = std::map<std::string, xml::SchemaCollector::Format>;

/// The readers are the only schema, so this watches them read one of each element.
Formats survey_formats() {
    std::string species = R"(<species name="wolf" diet="meat">)";
    for (const std::string_view section : species_sections)
        species += fmt::format("<{}/>", section);
    Recipe recipe{.scenario = "specimen.xml"};
    for (const ShippedFile& file : shipped_files())
        recipe.files[fmt::format("{}{}", shipped_prefix, file.path)] = file.bytes;
    recipe.files["shipped:species/wolf.xml"] = species + "</species>";
    recipe.files[recipe.scenario] = "<scenario><field/><herd/><animal/><swarm/></scenario>";
    const xml::SchemaCollector collector;
    load_scenario(recipe);
    return collector.formats;
}

/// Finds the PATHs that a wrong one may have been meant as.
class PathAdviser {
  public:
    PathAdviser(const xml::Node& scenario, Sources& sources, const Override& wrong, bool is_event)
        : scenario_(&scenario), sources_(&sources), value_(wrong.value), is_event_(is_event) {
        for (const auto step : std::views::split(trimmed(wrong.path), '.'))
            steps_.emplace_back(step.begin(), step.end());
        if (steps_.empty()) return;
        attribute_ = steps_.back();
        steps_.pop_back();
    }

    std::string advice() {
        const xml::Node* const subject = steps_.empty() ? first_group() : find_subject();
        if (subject != nullptr && subject->name == "event") return about_event(*subject);
        if (subject == nullptr) return among_sections();
        // With no element at all, `duration` is the scenario's sooner than any animal's.
        std::string found = steps_.empty() ? among_sections() : "";
        if (found.empty() && steps_.size() < 2) found = about_group(*subject);
        if (found.empty()) found = about_species(species_of(*subject));
        if (found.empty() && has("scenario", "rules", attribute_))
            found = suggest({"rules." + attribute_});
        return found;
    }

  private:
    static bool is_group(const xml::Node& node) {
        return node.name == "herd" || node.name == "animal" || node.name == "swarm";
    }

    [[nodiscard]] bool has(const std::string& format, std::string_view element,
                           const std::string& attribute) const {
        const auto found = formats_.at(format).find(std::string(element));
        return found != formats_.at(format).end() && found->second.attributes.contains(attribute);
    }

    [[nodiscard]] std::string suggest(const std::vector<std::string>& paths) const {
        std::vector<std::string> whole;
        whole.reserve(paths.size());
        for (const std::string& path : paths) {
            whole.push_back(is_event_ ? fmt::format("set=\"{}\"", path)
                                      : fmt::format("--set {}={}", path, value_));
        }
        if (whole.empty()) return "";
        return "; try " + one_of(std::vector<std::string_view>(whole.begin(), whole.end()));
    }

    /// The name that PATHs know it by, which is in its file.
    const std::string& species_of(const xml::Node& group) {
        const xml::Attribute* const given = group.find("species");
        const std::string usual = group.name == "swarm" ? "bee" : "sheep";
        const auto [known, is_new] = species_.try_emplace(given != nullptr ? given->value : usual);
        if (!is_new) return known->second;
        const xml::Place& place = given != nullptr ? given->place : group.place;
        const xml::Node file = xml::parse(
            sources_->open_named(place.origin->key, "species", known->first, place.location()));
        if (const xml::Attribute* const name = file.find("name")) known->second = name->value;
        return known->second;
    }

    [[nodiscard]] const xml::Node* first_group() const {
        const auto found = std::ranges::find_if(scenario_->children, is_group);
        return found == scenario_->children.end() ? nullptr : &*found;
    }

    /// The group or the event that the first step names, or else the first group of that species.
    const xml::Node* find_subject() {
        const std::string& step = steps_.front();
        for (const xml::Node& node : scenario_->children) {
            if ((is_group(node) || node.name == "event") &&
                (node.name == step || node.is_named(step)))
                return &node;
        }
        for (const xml::Node& node : scenario_->children) {
            if (is_group(node) && species_of(node) == step) return &node;
        }
        return nullptr;
    }

    [[nodiscard]] std::string about_event(const xml::Node& event) const {
        const xml::Attribute* const path = event.find("set");
        if (is_event_ || path == nullptr || !path->value.ends_with('.' + attribute_)) return "";
        return suggest({steps_.front() + ".value"});
    }

    [[nodiscard]] std::string among_sections() const {
        std::vector<std::string_view> sections(changeable_sections.begin(),
                                               changeable_sections.end());
        if (!is_event_) sections.insert(sections.begin(), {"scenario", "field"});
        // "wind.speed" is likely to mean "wind-speed".
        const std::string joined = steps_.size() == 1 ? steps_.front() + '-' + attribute_ : "";
        std::vector<std::string> paths;
        for (const std::string_view section : sections) {
            if (has("scenario", section, joined))
                return suggest({fmt::format("{}.{}", section, joined)});
            const bool is_from_section = steps_.size() == 1 && index_of(sections, steps_.front());
            if ((steps_.empty() || is_from_section) && has("scenario", section, attribute_))
                paths.push_back(fmt::format("{}.{}", section, attribute_));
        }
        return suggest(paths);
    }

    [[nodiscard]] std::string about_group(const xml::Node& group) const {
        if (is_event_) return "";
        if (group.name == "animal" && attribute_ == "count") {
            return fmt::format("; only a <herd> has a count, so make the <animal> on line {} one",
                               group.place.line);
        }
        if (!has("scenario", group.name, attribute_)) return "";
        const bool follows_waypoints =
            group.name == "animal" && (attribute_ == "x" || attribute_ == "y") &&
            std::ranges::count(group.children, "waypoint", &xml::Node::name) > 0;
        const std::string rest = (follows_waypoints ? ".waypoint." : ".") + attribute_;
        if (const xml::Attribute* const name = group.find("name"))
            return suggest({name->value + rest});
        if (&*std::ranges::find(scenario_->children, group.name, &xml::Node::name) == &group)
            return suggest({group.name + rest});
        return fmt::format("; give the <{}> on line {} name=\"mine\"", group.name,
                           group.place.line) +
               suggest({"mine" + rest}).replace(0, 1, ", and");
    }

    [[nodiscard]] std::string about_species(const std::string& species) const {
        if (steps_.size() > 1 && steps_.front() != species) {
            const std::span rest = std::span(steps_).subspan(1);
            if (rest.size() == 1 && has("species", rest.front(), attribute_))
                return suggest({fmt::format("{}.{}.{}", species, rest.front(), attribute_)});
        }
        // Several sections have a `speed`, but none of those is what people mean by an animal's.
        const std::string attribute = attribute_ == "speed" ? "top-speed" : attribute_;
        std::vector<std::string> paths;
        if (has("species", "species", attribute) && !is_event_)
            paths.push_back(fmt::format("{}.{}", species, attribute));
        for (const std::string_view section : species_sections) {
            if (has("species", section, attribute))
                paths.push_back(fmt::format("{}.{}.{}", species, section, attribute));
        }
        return suggest(paths);
    }

    const xml::Node* scenario_;
    Sources* sources_;
    std::vector<std::string> steps_;
    std::string attribute_;
    std::string value_;
    bool is_event_;
    Formats formats_ = survey_formats();
    std::map<std::string, std::string> species_;  ///< by how the scenario names its file
};

}  // namespace

std::string advice_on_override(const Override& wrong, const xml::Node& scenario, Sources& sources) {
    return PathAdviser(scenario, sources, wrong, false).advice();
}

std::string advice_on_event(const xml::Assignment& wrong, const xml::Node& scenario,
                            Sources& sources) {
    const std::string path = fmt::format("{}.{}", fmt::join(wrong.steps, "."), wrong.attribute);
    return PathAdviser(scenario, sources, {path, wrong.value}, true).advice();
}

}  // namespace skittish
