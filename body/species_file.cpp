#include "body/species_file.hpp"

#include <fmt/core.h>

#include "common/limits.hpp"
#include "common/text.hpp"
#include "common/xml/reader.hpp"

namespace skittish {
namespace {

using xml::Element;
using xml::Range;

constexpr Range share{0, 1};
constexpr Range gains{0, 1000};
constexpr Range speeds{0, 50, "metres a second"};
constexpr Range turn_rates{0, 3600, "degrees a second"};
constexpr Range spans{0.01, 1e9, "seconds"};

class SpeciesReader {
  public:
    SpeciesReader(Sources& sources, const std::vector<std::string>& felt,
                  std::vector<std::string>& emotions)
        : sources_(&sources), felt_(&felt), emotions_(&emotions) {}

    Species read(const Element& root) {
        species_.name = root.required_name("name");
        constexpr auto diets = std::to_array<std::string_view>({"grass", "meat"});
        species_.diet = static_cast<Diet>(root.choice("diet", diets).value_or(0));
        std::ignore = root.text("brain");  // the scenario loads it
        read_figure(root);
        read_body(root);
        read_stamina(root.child("stamina"));
        read_senses(root);
        for (const Element& gland : root.children({"gland"})) read_gland(gland);
        read_flocking(root);
        read_feeding(root);
        read_herding(root.child("herding"));
        return species_;
    }

  private:
    std::size_t read_emotion(const Element& element) {
        const std::string name = lower_case(element.required_name("emotion"));
        std::vector<std::string_view> known(basic_emotions.begin(), basic_emotions.end());
        for (const std::string& own : *felt_) intern(known, own);
        if (!index_of(known, name))
            element.fail("emotion",
                         "no such emotion in the brain: " + expected_one_of(name, known));
        return intern(*emotions_, name);
    }

    void read_factor(const Element& element, std::string_view attribute, const Range& range,
                     Factor& factor) {
        element.read(attribute, factor.weight, range);
        for (const Element& scale : element.children({"scale"})) {
            factor.scales.push_back({read_emotion(scale),
                                     static_cast<float>(scale.required_number("by", {-100, 100}))});
        }
    }

    void read_figure(const Element& root) {
        const Location where = root.location("figure");
        species_.figure =
            root.text("figure").value_or(species_.diet == Diet::meat ? "wolf" : "sheep");
        if (is_bare_name(species_.figure)) {
            if (!sources_->sealed()) require_shipped("figures", species_.figure, where);
            return;
        }
        const std::string key = key_beside(root.place("figure").origin->key, species_.figure);
        sources_->keep_unread(key, where);
        species_.figure = key;
    }

    void read_body(const Element& root) {
        const Element body = root.child("body");
        body.read("radius", species_.radius_m, {0.01, 5, "metres"});
        body.read("height", species_.height_m, {0.01, 20, "metres"});
        body.read("meat", species_.meat_s, {0, 1e5, "seconds of feeding"});
        const Element individuals = root.child("individuals");
        individuals.read("size", species_.spread.size, {0, 0.9});
        individuals.read("speed", species_.spread.speed, {0, 0.9});
        individuals.read("boldness", species_.spread.boldness, share);
        const Element motion = root.child("motion");
        motion.read("walk", species_.motion.walk_m_per_s, speeds);
        read_factor(motion, "top-speed", speeds, species_.motion.top_m_per_s);
        motion.read("lag", species_.motion.lag_s, {0, 60, "seconds"});
        motion.read("turn-rate", species_.motion.turn_degrees_per_s, turn_rates);
        const Element jostle = root.child("jostle");
        read_factor(jostle, "speed", speeds, species_.jostle.m_per_s);
        jostle.read("time", species_.jostle.time_s, {0.05, 3600, "seconds"});
    }

    void read_stamina(const Element& element) {
        Species::Stamina stamina;
        element.read("mass", stamina.mass_kg, {0.001, 1e5, "kilograms"});
        element.read("force", stamina.force_n, {0, 1e7, "newtons"});
        element.read("drag", stamina.drag_per_m, {1e-6, 10, "a share for each metre"});
        element.read("strength", stamina.strength_j, {0.01, 1e9, "joules"});
        element.read("recovery", stamina.recovery_w, {0, 1e7, "watts"});
        for (const Element& burden : element.children({"burden"}))
            stamina.burdens.push_back(
                {read_emotion(burden), static_cast<float>(burden.required_number("by", share))});
        if (element.present()) species_.stamina = stamina;
    }

    void read_senses(const Element& root) {
        root.child("sight").read("range", species_.sight_m, {0, 1000, "metres"});
        root.child("sight").read("glance-rate", species_.glance_rate_hz,
                                 {0.1, limits::tick_rate_hz, "glances a second"});
        const Element zone = root.child("flight-zone");
        zone.read("radius", species_.flight_zone.radius_m, {0, 1000, "metres"});
        zone.read("blind-spot", species_.flight_zone.blind_spot_degrees, {0, 360, "degrees"});
        zone.read("memory", species_.flight_zone.memory_s, {0, 3600, "seconds"});
        zone.read("lead", species_.flight_zone.lead_s, {0, 60, "seconds"});
        zone.read("still", species_.flight_zone.still, share);
        species_.flight_zone.ignores = zone.text("ignores").value_or("");
        const Element attention = root.child("attention");
        attention.read("range", species_.attention.range_m, {0.1, 1000, "metres"});
        attention.read("berth", species_.attention.berth_m, {0.1, 1000, "metres"});
        attention.read("reach", species_.attention.reach_m, {0, 100, "metres"});
        const Element whiskers = root.child("whiskers");
        whiskers.read("range", species_.whiskers.range_m, {0.01, 100, "metres"});
        whiskers.read("angle", species_.whiskers.angle_degrees, {0, 180, "degrees"});
        const Element nose = root.child("nose");
        nose.read("threshold", species_.nose.threshold, {1e-20, 1, "a mole fraction"});
        if (const auto file = nose.text("file")) {
            const Source source =
                sources_->open_beside(nose.place("file").origin->key, *file, nose.location("file"));
            read_thesis_nose(xml::parse(source), species_.nose);
        }
        for (const Element& receptor : nose.children({"receptor"})) {
            const std::size_t odour = receptor.required_choice("odour", odour_names);
            for (std::size_t origin = 0; origin < origin_names.size(); ++origin) {
                receptor.read(origin_names.at(origin), species_.nose.gains.at(origin).at(odour),
                              gains);
            }
        }
    }

    void read_gland(const Element& element) {
        const std::size_t odour =
            element.required_choice("odour", std::span(odour_names).first(pheromone_count));
        if (species_.glands.at(odour)) element.fail("odour", "expected one gland for each odour");
        Gland gland;
        gland.emotion = element.has("emotion") ? read_emotion(element)
                                               : intern(*emotions_, odour_names.at(odour));
        element.read("above", gland.above, share);
        element.read("molecules", gland.molecules, {1, 1e24});
        if (const auto sense = element.choice("repeat-while", sense_names))
            gland.repeat_while = static_cast<Sense>(*sense);
        element.read("every", gland.every_s, spans);
        element.read("rearm", gland.rearm_s, spans);
        gland.most_relays =
            static_cast<std::uint8_t>(element.count("relays", 0, 250).value_or(gland.most_relays));
        species_.glands.at(odour) = gland;
    }

    void read_flocking(const Element& root) {
        auto& flocking = species_.flocking;
        const Element cohesion = root.child("cohesion");
        const Element spacing = root.child("spacing");
        const Element separation = root.child("separation");
        cohesion.read("radius", flocking.radius_m, {1, 200, "metres"});
        flocking.spacing_m = std::min(flocking.spacing_m, flocking.radius_m);
        spacing.read("radius", flocking.spacing_m, {0.1, 200, "metres"});
        separation.read("radius", flocking.separation_m, {0.05, 10, "metres"});
        read_factor(cohesion, "weight", speeds, flocking.cohesion);
        read_factor(spacing, "weight", speeds, flocking.spacing);
        read_factor(root.child("alignment"), "weight", {0, 50}, flocking.alignment);
        read_factor(separation, "weight", speeds, flocking.separation);
        read_factor(root.child("escape"), "weight", speeds, flocking.escape);
    }

    void read_feeding(const Element& root) {
        const Element grazing = root.child("grazing");
        constexpr auto states = std::to_array<std::string_view>(
            {"stand", "walk", "turn", "turn", "lower", "eat", "raise"});
        for (std::size_t state = 0; state < states.size(); ++state) {
            grazing.read(states.at(state), species_.grazing.dwell_s.at(state),
                         {0.01, 3600, "seconds"});
        }
        grazing.read("speed", species_.grazing.step_m_per_s, speeds);
        grazing.read("turn-rate", species_.grazing.turn_degrees_per_s, turn_rates);
        grazing.read("cell-lasts", species_.grazing.cell_lasts_s, {1, 1e9, "seconds"});
        const Element hunting = root.child("hunting");
        hunting.read("stalk", species_.hunting.stalk_m_per_s, speeds);
        hunting.read("reach", species_.hunting.reach_m, {0, 10, "metres"});
        const Element needs = root.child("needs");
        needs.read("fills", species_.needs.fills_s, spans);
        needs.read("ruminates", species_.needs.ruminates_s, spans);
        needs.read("starves", species_.needs.starves_s, spans);
        needs.read("parches", species_.needs.parches_s, spans);
        needs.read("sickens", species_.needs.sickens_s, spans);
        needs.read("heals", species_.needs.heals_s, spans);
    }

    void read_herding(const Element& element) {
        Species::Herding herding;
        element.read("behind", herding.behind_m, {0, 1000, "metres"});
        element.read("slack", herding.slack_m, {0.01, 1000, "metres"});
        element.read("lead", herding.lead_s, {0, 60, "seconds"});
        element.read("eagerness", herding.eagerness_per_s, {0, 100, "a rate a second"});
        element.read("weave", herding.weave_degrees, {0, 180, "degrees"});
        element.read("weave-time", herding.weave_s, spans);
        if (!element.present()) return;
        if (species_.diet != Diet::meat)
            element.fail(
                {},
                "expected this only where the diet is meat, since a flock must fear its herder");
        species_.herding = herding;
    }

    Sources* sources_;
    const std::vector<std::string>* felt_;
    std::vector<std::string>* emotions_;
    Species species_;
};

}  // namespace

Species read_species(const xml::Node& root, Sources& sources, const std::vector<std::string>& felt,
                     std::vector<std::string>& emotions) {
    xml::Reader reader(root, "species");
    Species species = SpeciesReader(sources, felt, emotions).read(reader.root());
    reader.finish();
    return species;
}

bool is_thesis_nose(const xml::Node& root) {
    return root.name == "contents" &&
           std::ranges::count(root.children, "mat_row", &xml::Node::name) > 0;
}

void read_thesis_nose(const xml::Node& root, Nose& nose) {
    constexpr auto receptors =
        std::to_array<std::string_view>({"c_nose_fearpheromone", "c_nose_angerpheromone",
                                         "c_nose_joypheromone", "c_nose_water", "c_nose_food"});
    constexpr auto names = std::to_array<std::string_view>({"n0", "n1", "n2", "n3", "n4"});
    constexpr auto weights = std::to_array<std::string_view>({"w0", "w1", "w2", "w3", "w4"});

    xml::Reader reader(root, "contents");
    reader.tolerate_text();
    const Element structure = reader.root().child("structure");
    const std::size_t types =
        structure.count("num_types", 1, receptors.size()).value_or(receptors.size());
    const std::size_t origins =
        structure.count("num_origins", 1, origin_names.size()).value_or(origin_names.size());
    const Element header = reader.root().child("row_name");
    const std::vector<Element> rows = reader.root().children({"mat_row"});
    if (rows.size() != origins) {
        structure.fail("num_origins",
                       fmt::format("expected {} of <mat_row>, found {}", origins, rows.size()));
    }
    nose.gains = {};
    for (std::size_t type = 0; type < types; ++type) {
        const std::size_t odour = header.required_choice(names.at(type), receptors);
        for (std::size_t origin = 0; origin < origins; ++origin) {
            nose.gains.at(origin).at(odour) =
                static_cast<float>(rows[origin].required_number(weights.at(type), gains));
        }
    }
    reader.finish();
}

}  // namespace skittish
