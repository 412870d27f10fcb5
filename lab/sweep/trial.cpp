#include "lab/sweep/trial.hpp"

#include <fmt/core.h>

#include <map>
#include <ranges>

#include "common/recording/packed_recipe.hpp"
#include "common/text.hpp"
#include "lab/measures/observe.hpp"
#include "world/memory_estimate.hpp"
#include "world/world.hpp"

namespace skittish::lab {
namespace {

/// More paths than this would only blacken a panel.
constexpr std::size_t most_paths_of_a_kind = 40;
constexpr std::size_t most_series_samples = 1'000;

std::size_t stride_for(std::size_t count, std::size_t most) { return (count + most - 1) / most; }

RunSeries run_series_of(const Observation& observation) {
    const Tracks& tracks = observation.tracks;
    std::map<std::pair<bool, std::string>, std::vector<std::size_t>> kinds;
    for (std::size_t animal = 0; animal < tracks.animals.size(); ++animal) {
        const std::string& kind = tracks.animals[animal].kind;
        kinds[{kind != observation.measures.kind, kind}].push_back(animal);
    }
    RunSeries run_series{.singular_values = observation.measures.singular_values};
    const std::size_t sample_stride = stride_for(tracks.samples.size(), most_series_samples);
    for (const auto& [kind, animals] : kinds) {
        const std::size_t stride = stride_for(animals.size(), most_paths_of_a_kind);
        for (std::size_t i = 0; i < animals.size(); i += stride) {
            RunSeries::Path path{kind.second};
            for (std::size_t sample = 0; sample < tracks.samples.size(); sample += sample_stride) {
                const std::vector<Fix>& fixes = tracks.samples[sample].fixes;
                if (animals[i] < fixes.size() && fixes[animals[i]].present())
                    path.fixes.push_back(fixes[animals[i]]);
            }
            run_series.paths.push_back(std::move(path));
        }
    }
    return run_series;
}

TrialResult finding_of(const Trial& trial) {
    const Method& method = trial.method;
    const auto model = load_scenario(trial.recipe);
    require_memory(model);
    World world(model);
    const Observation observation = observe_run(
        world, method.options, trial.keep_series || !method.origins.empty(), [] { return false; });
    TrialResult result{.hash = world.hash()};
    for (const auto& [name, value] : observation.row) result.values.push_back(value);
    for (const Method::Viewpoint& origin : method.origins) {
        MeasureOptions options = method.options;
        options.origin = origin.place;
        options.bouts = false;
        result.values.push_back(measure(observation.tracks, options).complexity);
    }
    for (const std::string& name : method.populations) {
        const auto& own = observation.populations;
        const auto found = index_of(std::views::keys(own), name);
        result.values.push_back(found ? own[*found].second : undefined);
    }
    if (trial.keep_series) result.run_series = encode(run_series_of(observation));
    return result;
}

/// A count, then each item.
template <class Item, class Put>
void put_list(ByteWriter& out, const std::vector<Item>& items, const Put& put) {
    out.put(static_cast<std::uint32_t>(items.size()));
    for (const Item& item : items) put(item);
}

template <class Get>
auto get_list(ByteReader& in, const Get& get) {
    std::vector<decltype(get())> items;
    for (auto left = in.get<std::uint32_t>(); left > 0; --left) items.push_back(get());
    return items;
}

void put_fix(ByteWriter& out, Fix fix) {
    out.put(fix.x);
    out.put(fix.y);
}

Fix get_fix(ByteReader& in) { return {in.get<double>(), in.get<double>()}; }

}  // namespace

std::vector<MeasureDefinition> common_measures(const Method& method) {
    // Every run gives the same names, so the shortest will do.
    Warnings none;
    World world(parse_scenario("", R"(<scenario duration="0"><herd/></scenario>)", {}, none));
    std::vector<MeasureDefinition> measures;
    for (const auto& [name, value] : observe_run(world, {}, false, [] { return false; }).row)
        measures.push_back(definition_of(name));
    for (const auto& [name, place] : method.origins) {
        measures.push_back({"complexity_from_" + name, fmt::format("Complexity from “{}”", name),
                            units::patterns,
                            fmt::format("Complexity, with the origin at x = {} m and y = {} m.",
                                        place.x, place.y)});
    }
    return measures;
}

TrialResult perform(const Trial& trial) {
    try {
        return finding_of(trial);
    } catch (const std::bad_alloc&) {
        return {"out of memory"};
    } catch (const std::exception& error) {
        return {excerpt(error.what(), 1'000)};
    }
}

Bytes encode(const Trial& trial) {
    const MeasureOptions& options = trial.method.options;
    Bytes bytes;
    ByteWriter out(bytes);
    out.put_text(text_of(encode(trial.recipe)));
    out.put_text(options.kind);
    out.put_text(options.threat);
    out.put(options.step_s.value_or(0));
    out.put(options.from_s);
    out.put(options.until_s);
    out.put(static_cast<std::uint8_t>(options.complexity));
    put_list(out, trial.method.origins, [&](const Method::Viewpoint& origin) {
        out.put_text(origin.name);
        put_fix(out, origin.place);
    });
    put_list(out, trial.method.populations, [&](const std::string& name) { out.put_text(name); });
    out.put(static_cast<std::uint8_t>(trial.keep_series));
    return bytes;
}

Trial decode_trial(ByteView bytes) {
    ByteReader in(bytes);
    Trial trial{decode_recipe(bytes_of(in.get_text()))};
    MeasureOptions& options = trial.method.options;
    options.kind = in.get_text();
    options.threat = in.get_text();
    if (const auto step_s = in.get<double>(); step_s > 0) options.step_s = step_s;
    options.from_s = in.get<double>();
    options.until_s = in.get<double>();
    options.complexity = in.get<std::uint8_t>() != 0;
    trial.method.origins =
        get_list(in, [&] { return Method::Viewpoint{std::string(in.get_text()), get_fix(in)}; });
    trial.method.populations = get_list(in, [&] { return std::string(in.get_text()); });
    trial.keep_series = in.get<std::uint8_t>() != 0;
    return trial;
}

Bytes encode(const RunSeries& run_series) {
    Bytes bytes;
    ByteWriter out(bytes);
    put_list(out, run_series.paths, [&](const RunSeries::Path& path) {
        out.put_text(path.kind);
        put_list(out, path.fixes, [&](Fix fix) { put_fix(out, fix); });
    });
    put_list(out, run_series.singular_values, [&](double value) { out.put(value); });
    return bytes;
}

RunSeries decode_run_series(ByteView bytes) {
    ByteReader in(bytes);
    const auto get_path = [&] {
        return RunSeries::Path{std::string(in.get_text()),
                               get_list(in, [&] { return get_fix(in); })};
    };
    return {get_list(in, get_path), get_list(in, [&] { return in.get<double>(); })};
}

Bytes encode(const TrialResult& result) {
    Bytes bytes;
    ByteWriter out(bytes);
    out.put_text(result.failure);
    out.put_text(result.hash);
    put_list(out, result.values, [&](double value) { out.put(value); });
    out.put_text(text_of(result.run_series));
    return bytes;
}

TrialResult decode_trial_result(ByteView bytes) {
    ByteReader in(bytes);
    TrialResult result{std::string(in.get_text()), std::string(in.get_text()),
                       get_list(in, [&] { return in.get<double>(); })};
    const ByteView run_series = bytes_of(in.get_text());
    result.run_series.assign(run_series.begin(), run_series.end());
    return result;
}

}  // namespace skittish::lab
