#include "lab/report/sensitivity.hpp"

#include "lab/sensitivity/seed_share.hpp"

namespace skittish::lab {
namespace {

Sensitivity sensitivity_of(const Experiment& experiment, const std::vector<DesignSample>& samples) {
    const std::vector<Response> points = independent_points(samples);
    Moments means;
    for (const Response& point : points) means.add(point.mean());
    Sensitivity sensitivity{samples.size(), means.spread(), seed_share(points),
                            trends_in(samples, experiment.factors.size())};
    if (experiment.design.kind == Design::Kind::sobol)
        sensitivity.indices = sobol_indices(samples, experiment.factors.size());
    return sensitivity;
}

}  // namespace

Sensitivities sensitivities_of(const Results& results) {
    const Experiment& experiment = results.experiment();
    Sensitivities all;
    if (!experiment.design.is_sampled()) return all;
    for (const std::int64_t model : results.models()) {
        for (std::size_t measure = 0; measure < experiment.measures.size(); ++measure)
            all[model].push_back(sensitivity_of(experiment, samples_in(results, measure, model)));
    }
    return all;
}

std::vector<DesignSample> samples_in(const Results& results, std::size_t measure,
                                     std::int64_t model) {
    const Experiment& experiment = results.experiment();
    const std::size_t each = experiment.design.points_per_sample(experiment.factors.size());
    std::vector<DesignSample> samples(experiment.design.samples);
    std::vector<std::vector<double>> runs = results.values(measure, model);
    for (std::size_t cell = 0; cell < runs.size(); ++cell) {
        Places places;
        for (const Factor& factor : experiment.factors)
            places.push_back(factor.range.place_of(cell));
        samples[cell / each].push_back({std::move(places), std::move(runs[cell])});
    }
    return with_shared_seeds(std::move(samples));
}

}  // namespace skittish::lab
