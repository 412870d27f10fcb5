#include "body/species_file.hpp"

#include <fmt/core.h>

#include <sstream>

#include "common/limits.hpp"
#include "common/maths/portable.hpp"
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
constexpr Range scalings{-100, 100};

/// Calls `visit(element, factor)` for each rule of flocking.
void for_each_rule(const Element& root, Species& species, const auto& visit) {
    visit(root.child("cohesion"), species.flocking.cohesion);
    visit(root.child("spacing"), species.flocking.spacing);
    visit(root.child("alignment"), species.flocking.alignment);
    visit(root.child("separation"), species.flocking.separation);
    visit(root.child("escape"), species.flocking.escape);
}

/// Reads what gives a species its shape: its names, its files, and which parts it has.
class StructureReader {
  public:
    explicit StructureReader(const SpeciesVocabulary& words, Sources& sources)
        : words_(words), sources_(&sources) {}

    Species read(const Element& root) {
        species_.name = root.required_name("name");
        constexpr auto diets = std::to_array<std::string_view>({"grass", "meat"});
        species_.diet = static_cast<Diet>(root.choice("diet", diets).value_or(0));
        std::ignore = root.text("brain");  // the scenario loads it
        read_figure(root);
        read_prey(root.child("hunting"));
        read_scales(root.child("motion"), species_.motion.top_m_per_s);
        read_scales(root.child("jostle"), species_.jostle.m_per_s);
        if (const Element stamina = root.child("stamina"); stamina.present())
            species_.stamina = Species::Stamina{.burdens = read_weights(stamina, "burden", share)};
        species_.flight_zone.ignores = root.child("flight-zone").text("ignores").value_or("");
        read_nose(root.child("nose"));
        for (const Element& gland : root.children({"gland"})) read_gland(gland);
        for_each_rule(root, species_,
                      [this](const Element& rule, Factor& factor) { read_scales(rule, factor); });
        return species_;
    }

  private:
    [[nodiscard]] std::size_t read_emotion(const Element& element) const {
        const std::string name = lower_case(element.required_name("emotion"));
        std::vector<std::string_view> known(basic_emotions.begin(), basic_emotions.end());
        for (const std::string& own : words_.felt) intern(known, own);
        if (!index_of(known, name))
            element.fail("emotion",
                         "no such emotion in the brain: " + expected_one_of(name, known));
        return intern(*words_.emotions, name);
    }

    [[nodiscard]] std::vector<Factor::Scale> read_weights(const Element& parent,
                                                          std::string_view name,
                                                          const Range& range) const {
        std::vector<Factor::Scale> weights;
        for (const Element& element : parent.children({name}))
            weights.push_back(
                {read_emotion(element), static_cast<float>(element.required_number("by", range))});
        return weights;
    }

    void read_scales(const Element& element, Factor& factor) const {
        factor.scales = read_weights(element, "scale", scalings);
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

    void read_prey(const Element& hunting) {
        std::istringstream names(hunting.text_or_empty("prey"));
        for (std::string name; std::getline(names, name, ',');) {
            if (species_.diet != Diet::meat)
                hunting.fail("prey", "expected this only where the diet is meat");
            if (trimmed(name).empty() || lower_case(trimmed(name)) == lower_case(species_.name))
                hunting.fail("prey", "expected the names of other species, with commas between");
            species_.prey_names.push_back(lower_case(trimmed(name)));
        }
    }

    void read_nose(const Element& nose) {
        if (const auto file = nose.text("file")) {
            const Source source =
                sources_->open_beside(nose.place("file").origin->key, *file, nose.location("file"));
            read_thesis_nose(xml::parse(source), species_.nose);
        }
        for (const Element& receptor : nose.children({"receptor"})) {
            const std::size_t odour = receptor.required_choice("odour", odour_names);
            for (std::size_t origin = 0; origin < origin_names.size(); ++origin)
                receptor.read(origin_names.at(origin), species_.nose.gains.at(origin).at(odour),
                              gains);
        }
    }

    void read_gland(const Element& element) {
        const std::size_t odour =
            element.required_choice("odour", std::span(odour_names).first(pheromone_count));
        if (species_.glands.at(odour)) element.fail("odour", "expected one gland for each odour");
        Gland& gland = species_.glands.at(odour).emplace();
        gland.emotion = element.has("emotion") ? read_emotion(element)
                                               : intern(*words_.emotions, odour_names.at(odour));
        gland.repeat_while = element.choice("repeat-while", words_.senses);
        species_.gland_order.push_back(odour);
    }

    SpeciesVocabulary words_;
    Sources* sources_;
    Species species_;
};

void read_weights(const Element& parent, std::string_view name, const Range& range,
                  std::vector<Factor::Scale>& weights) {
    if (weights.empty()) return;
    const std::vector<Element> elements = parent.children({name});
    for (std::size_t i = 0; i < weights.size(); ++i) elements[i].read("by", weights[i].by, range);
}

void read_factor(const Element& element, std::string_view attribute, const Range& range,
                 Factor& factor) {
    element.read(attribute, factor.weight, range);
    read_weights(element, "scale", scalings, factor.scales);
}

void read_body(const Element& root, Species& species) {
    const Element body = root.child("body");
    body.read("radius", species.radius_m, {0.01, 5, "metres"});
    body.read("height", species.height_m, {0.01, 20, "metres"});
    body.read("meat", species.meat_s, {0, 1e5, "seconds of feeding"});
    body.read("boldness", species.boldness, {-1, 1});
    const Element individuals = root.child("individuals");
    individuals.read("size", species.spread.size, {0, 0.9});
    individuals.read("speed", species.spread.speed, {0, 0.9});
    individuals.read("boldness", species.spread.boldness, share);
    const Element motion = root.child("motion");
    motion.read("walk", species.motion.walk_m_per_s, speeds);
    read_factor(motion, "top-speed", speeds, species.motion.top_m_per_s);
    motion.read("lag", species.motion.lag_s, {0, 60, "seconds"});
    motion.read("turn-rate", species.motion.turn_degrees_per_s, turn_rates);
    const Element jostle = root.child("jostle");
    read_factor(jostle, "speed", speeds, species.jostle.m_per_s);
    jostle.read("time", species.jostle.time_s, {0.05, 3600, "seconds"});
}

void read_stamina(const Element& element, Species::Stamina& stamina) {
    element.read("mass", stamina.mass_kg, {0.001, 1e5, "kilograms"});
    element.read("force", stamina.force_n, {0, 1e7, "newtons"});
    element.read("drag", stamina.drag_per_m, {1e-6, 10, "a share for each metre"});
    element.read("strength", stamina.strength_j, {0.01, 1e9, "joules"});
    element.read("recovery", stamina.recovery_w, {0, 1e7, "watts"});
    read_weights(element, "burden", share, stamina.burdens);
}

void read_senses(const Element& root, Species& species) {
    root.child("sight").read("range", species.sight_m, {0, 1000, "metres"});
    root.child("sight").read("night", species.night_sight, share);
    root.child("sight").read("glance-rate", species.glance_rate_hz,
                             {0.1, limits::tick_rate_hz, "glances a second"});
    const Element zone = root.child("flight-zone");
    zone.read("radius", species.flight_zone.radius_m, {0, 1000, "metres"});
    zone.read("blind-spot", species.flight_zone.blind_spot_degrees, {0, 360, "degrees"});
    species.flight_zone.blind_cosine =
        blind_cosine_of(species.flight_zone.blind_spot_degrees.usual);
    zone.read("memory", species.flight_zone.memory_s, {0, 3600, "seconds"});
    zone.read("lead", species.flight_zone.lead_s, {0, 60, "seconds"});
    zone.read("still", species.flight_zone.still, share);
    const Element attention = root.child("attention");
    attention.read("range", species.attention.range_m, {0.1, 1000, "metres"});
    attention.read("berth", species.attention.berth_m, {0.1, 1000, "metres"});
    attention.read("reach", species.attention.reach_m, {0, 100, "metres"});
    root.child("nose").read("threshold", species.nose.threshold, {1e-20, 1, "a mole fraction"});
}

void read_gland(const Element& element, Gland& gland) {
    element.read("above", gland.above, share);
    element.read("molecules", gland.molecules, {1, 1e24});
    element.read("every", gland.every_s, spans);
    element.read("rearm", gland.rearm_s, spans);
    gland.most_relays =
        static_cast<std::uint8_t>(element.count("relays", 0, 250).value_or(gland.most_relays));
}

void read_flocking(const Element& root, Species& species) {
    auto& flocking = species.flocking;
    root.child("cohesion").read("radius", flocking.radius_m, {1, 200, "metres"});
    root.child("spacing").read("radius", flocking.given_spacing_m, {0.1, 200, "metres"});
    root.child("separation").read("radius", flocking.separation_m, {0.05, 10, "metres"});
    for_each_rule(root, species, [&](const Element& rule, Factor& factor) {
        read_factor(rule, "weight", &factor == &flocking.alignment ? Range{0, 50} : speeds, factor);
    });
}

void read_feeding(const Element& root, Species& species) {
    const Element grazing = root.child("grazing");
    constexpr auto states =
        std::to_array<std::string_view>({"stand", "walk", "turn", "turn", "lower", "eat", "raise"});
    for (std::size_t state = 0; state < states.size(); ++state) {
        grazing.read(states.at(state), species.grazing.dwell_s.at(state), {0.01, 3600, "seconds"});
    }
    grazing.read("speed", species.grazing.step_m_per_s, speeds);
    grazing.read("turn-rate", species.grazing.turn_degrees_per_s, turn_rates);
    grazing.read("cell-lasts", species.grazing.cell_lasts_s, {1, 1e9, "seconds"});
    const Element hunting = root.child("hunting");
    hunting.read("stalk", species.hunting.stalk_m_per_s, speeds);
    hunting.read("reach", species.hunting.reach_m, {0, 10, "metres"});
    const Element needs = root.child("needs");
    needs.read("fills", species.needs.fills_s, spans);
    needs.read("ruminates", species.needs.ruminates_s, spans);
    needs.read("starves", species.needs.starves_s, spans);
    needs.read("parches", species.needs.parches_s, spans);
    needs.read("repays", species.needs.repays, {0, 1e6, "seconds for each second of eating"});
}

}  // namespace

float blind_cosine_of(float degrees) {
    return portable::direction(portable::radians(degrees / 2)).x;
}

Species read_species_structure(const Element& root, const SpeciesVocabulary& words,
                               Sources& sources) {
    return StructureReader(words, sources).read(root);
}

void read_species_values(const Element& root, Species& species) {
    read_body(root, species);
    if (species.stamina) read_stamina(root.child("stamina"), *species.stamina);
    read_senses(root, species);
    const std::vector<Element> glands = root.children({"gland"});
    for (std::size_t i = 0; i < glands.size(); ++i) {
        if (auto& gland = species.glands.at(species.gland_order[i])) read_gland(glands[i], *gland);
    }
    read_flocking(root, species);
    read_feeding(root, species);
}

void settle_who_eats_whom(std::span<Species> all) {
    for (std::size_t number = 0; number < all.size(); ++number) {
        Species& hunted = all[number];
        hunted.number = static_cast<std::uint8_t>(number);
        for (Species& hunter : all) {
            hunter.prey[number] =
                hunter.prey_names.empty()
                    ? hunter.diet == Diet::meat && hunted.diet == Diet::grass
                    : index_of(hunter.prey_names, lower_case(hunted.name)).has_value();
            hunted.is_hunted = hunted.is_hunted || hunter.prey[number];
        }
    }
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
