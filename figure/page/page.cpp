#include "figure/page/page.hpp"

#include <fmt/core.h>

#include "common/text.hpp"
#include "common/version.hpp"
#include "figure/page/air.hpp"
#include "figure/page/html.hpp"
#include "figure/page/marks.hpp"
#include "figure/page/minds.hpp"
#include "figure/page/setting.hpp"
#include "figure/page/species.hpp"
#include "figure/page/surroundings.hpp"
#include "world/modules/bamuva/bamuva.hpp"

namespace skittish::figure::page {
namespace {

constexpr int page_version = 1;
/// A phone can draw about this many.
constexpr std::size_t most_animals = 20'000;
/// Feelings and scent change slowly, so they are sampled no more often than this.
constexpr double finest_detail_s = 0.5;
/// Reading the frames takes about this share of the time, and simulating again the rest.
constexpr double reading_share = 0.25;

std::string spoken(double seconds) {
    if (seconds < 100) return fmt::format("{:.2g} s", seconds);
    return seconds < 6'000 ? fmt::format("{:.0f} minutes", seconds / 60)
                           : fmt::format("{:.1f} hours", seconds / 3'600);
}

/// By id: what each imported animal is called in its tracks.
Json names_of(const Model& scenario) {
    Json names = Json::array();
    for (const xml::Node& node : scenario_tree(scenario.recipe).children) {
        if (node.name != "animal") continue;
        const xml::Attribute* const name = node.find("name");
        names.push_back(name ? name->value : std::to_string(names.size()));
    }
    return names;
}

/// Gathers the parts of a page in turn. Each gets a share of the room that those before it have
/// left.
class Packer {
  public:
    Packer(Recording& recording, const Model& scenario, const Request& request)
        : recording_(&recording),
          scenario_(&scenario),
          request_(&request),
          most_bytes_(static_cast<std::size_t>(request.megabytes * 1e6)),
          used_bytes_(html_of("").size() + spare_bytes),
          figure_set_(scenario.settings.conditions().species, scenario.recipe.files, scenario.seed),
          ground_(scenario.land),
          props_(ground_, beacons_in(scenario.modules), land::Extent::horizon),
          cast_(recording, scenario, std::min(most_animals, most_bytes_ / 1'000)),
          motion_(recording, cast_, figure_set_, room(0.55), [&](Tick tick) {
              request.progress(reading_share * tick / std::max<Tick>(recording.last_tick(), 1));
          }) {}

    std::vector<std::string> write(OutputFile& out) {
        pack_animals();
        pack_setting();
        pack_details();
        run_["notes"] = notes_;
        const std::string html = html_of(script_text(run_));
        if (html.size() > most_bytes_) {
            throw InputError(
                {recording_->path()},
                fmt::format(
                    "its page would take {:.1f} MB, which is over the {} MB allowed, since its "
                    "models, land and first frames cannot be thinned; give a larger --max-size",
                    static_cast<double>(html.size()) / 1e6, request_->megabytes));
        }
        out.write(html);
        return notes_;
    }

  private:
    /// For the daylight, the gates and the notes.
    static constexpr std::size_t spare_bytes = 100'000;

    [[nodiscard]] std::size_t room(double share) const {
        return static_cast<std::size_t>(
            share * static_cast<double>(most_bytes_ - std::min(used_bytes_, most_bytes_)));
    }

    void add(const char* name, Json part) {
        used_bytes_ += script_text(part).size();
        run_[name] = std::move(part);
    }

    [[nodiscard]] double frame_gap_s() const {
        const std::vector<Still>& stills = motion_.stills();
        return stills.size() > 1 ? stills[1].time_s - stills[0].time_s : 0;
    }

    void note_thinning(const std::string& how) {
        if (notes_.empty())
            notes_.push_back(
                fmt::format("This replay is thinned, so that it is under {} MB and quick to open.",
                            request_->megabytes));
        notes_.push_back(how);
    }

    void pack_animals() {
        run_ = {{"version", page_version},
                {"maker", "Skittish " + std::string(product_version())},
                {"name", scenario_->name},
                {"seed", std::to_string(scenario_->seed)},
                {"isReal", !recording_->head().is_of_a_run()},
                {"actions", action_names},
                {"flying", index(Move::fly)},
                {"sexes", sex_names},
                {"oneIn", cast_.one_in()},
                {"fearColour", frightened_colour}};
        if (!recording_->head().is_of_a_run()) add("names", names_of(*scenario_));
        add("motion", motion_.packed());
        add("species", packed_species(*scenario_, figure_set_, motion_, meshes_));
        add("marks", marks_of(*recording_, cast_, motion_));
        if (cast_.one_in() > 1)
            note_thinning(fmt::format("It shows one animal in {}, but all of any rare species.",
                                      with_commas(cast_.one_in())));
        if (motion_.spacing() > 1) {
            note_thinning(fmt::format(
                "It keeps one frame in {}, so animals move straight between places {} apart.",
                with_commas(motion_.spacing()), spoken(frame_gap_s())));
        }
    }

    void pack_setting() {
        Setting setting = setting_of(*scenario_, ground_, props_, motion_, room(0.4), meshes_);
        add("setting", std::move(setting.packed));
        add("textures", meshes_.textures());
        if (!setting.has_every_prop)
            note_thinning(
                "It leaves out the trees and barriers that are farthest from the animals.");
    }

    /// What frames leave out, for which the run is simulated again.
    void pack_details() {
        Minds minds(room(0.65));
        Air air(ground_, room(0.35));
        Surroundings surroundings;
        const std::vector<Still>& stills = motion_.stills();
        const auto spacing = static_cast<std::size_t>(
            std::max(std::round(finest_detail_s / std::max(frame_gap_s(), 1e-3)), 1.0));
        for (std::size_t number = 0; number < stills.size(); ++number) {
            request_->progress(
                std::lerp(reading_share, 1,
                          static_cast<double>(number) / static_cast<double>(stills.size())));
            const Still& still = stills[number];
            const bool is_last = number + 1 == stills.size();
            if (!request_->world_at) {
                surroundings.note(still.time_s, is_last, scenario_->settings.conditions());
                continue;
            }
            const World& world = request_->world_at(
                static_cast<Tick>(std::llround(still.time_s * scenario_->tick_rate_hz)));
            surroundings.note(still.time_s, is_last, world.settings().conditions());
            if (number % spacing != 0 && !is_last) continue;
            minds.offer(still, is_last, world);
            air.offer(still.time_s, is_last, world);
        }
        add("minds", minds.packed());
        add("air", air.packed());
        add("daylight", surroundings.packed_daylight());
        add("gates", surroundings.packed_gates(props_));
        for (const auto& [what, one_in] :
             {std::pair{"Senses and feelings are", minds.spacing()}, {"Scent is", air.spacing()}}) {
            if (one_in > 1)
                note_thinning(
                    fmt::format("{} sampled every {}.", what,
                                spoken(frame_gap_s() * static_cast<double>(spacing * one_in))));
        }
        const RecordingHead& head = recording_->head();
        if (head.is_of_a_run() && head.model_version != model_version) {
            notes_.emplace_back(
                "The animals move as they were recorded. Their senses, feelings and scent were "
                "worked out "
                "again by another version of the model, and may differ.");
        }
    }

    Recording* recording_;
    const Model* scenario_;
    const Request* request_;
    std::size_t most_bytes_;
    std::size_t used_bytes_;
    FigureSet figure_set_;
    land::Countryside ground_;
    land::Props props_;
    Cast cast_;
    Motion motion_;
    MeshPacker meshes_;
    Json run_;
    std::vector<std::string> notes_;
};

}  // namespace

std::vector<std::string> write(Recording& recording, const Model& scenario, const Request& request,
                               OutputFile& out) {
    return Packer(recording, scenario, request).write(out);
}

}  // namespace skittish::figure::page
