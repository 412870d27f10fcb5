#include "lab/calibration/baselines.hpp"

#include <Eigen/Cholesky>

#include "common/maths/portable.hpp"

namespace skittish::lab {
namespace {

using RegressionTerms = std::array<Vec2, Baselines::term_count>;
constexpr std::size_t own_term = 0;
constexpr std::size_t flock_term = 1;

Kinematics mean_of_flock(const Episode& episode, const Start& start) {
    Kinematics sum;
    float count = 0;
    for (const auto& motion : std::span(start.known).first(episode.flock_size)) {
        if (!motion) continue;
        sum = {sum.place + motion->place, sum.velocity + motion->velocity,
               sum.latest + motion->latest};
        ++count;
    }
    const float share = 1 / std::max(count, 1.0F);
    return {sum.place * share, sum.velocity * share, sum.latest * share};
}

/// If there is no threat, one is placed at the flock's centre, which makes all of the threat's
/// terms 0.
Kinematics nearest_threat(const Episode& episode, const Start& start, Vec2 centre) {
    std::optional<Kinematics> nearest;
    for (const auto& threat : std::span(start.known).subspan(episode.flock_size)) {
        if (threat &&
            (!nearest || length(threat->place - centre) < length(nearest->place - centre)))
            nearest = threat;
    }
    return nearest.value_or(Kinematics{.place = centre});
}

/// Calls `visit(start, animal, motion, terms)` for every animal of the flock that is known.
void for_each_case(std::span<const Episode> episodes, const auto& visit) {
    for (const Episode& episode : episodes) {
        const auto horizon_s = static_cast<float>(episode.horizon_s);
        for (const Start& start : episode.starts) {
            const Kinematics flock = mean_of_flock(episode, start);
            const Kinematics threat = nearest_threat(episode, start, flock.place);
            const Vec2 away = unit(flock.place - threat.place);
            for (std::size_t animal = 0; animal < episode.flock_size; ++animal) {
                const std::optional<Kinematics>& own = start.known[animal];
                if (!own) continue;
                visit(start, animal, *own,
                      RegressionTerms{own->velocity * horizon_s, flock.velocity * horizon_s,
                                      flock.latest, own->place - flock.place, away, threat.latest,
                                      away * length(threat.latest)});
            }
        }
    }
}

}  // namespace

Baselines::Baselines(std::span<const Episode> training) {
    using Vector = Eigen::Matrix<double, term_count, 1>;
    Eigen::Matrix<double, term_count, term_count> normal = decltype(normal)::Zero();
    Vector moments = Vector::Zero();
    for_each_case(training, [&](const Start& start, std::size_t animal, const Kinematics& own,
                                const RegressionTerms& terms) {
        const std::optional<Vec2>& outcome = start.outcome[animal];
        if (!outcome) return;
        for (const auto axis : {&Vec2::x, &Vec2::y}) {
            Vector row;
            std::ranges::transform(terms, row.begin(), [&](Vec2 term) { return term.*axis; });
            normal += row * row.transpose();
            moments += row * static_cast<double>((*outcome - own.place).*axis);
        }
    });
    // A slight ridge gives weight 0 to a term that is always 0, as with no threat.
    normal.diagonal().array() += 1e-6;

    weights_[0][own_term] = 1;
    weights_[1][flock_term] = 1;
    weights_[damped][flock_term] = moments(flock_term) / normal(flock_term, flock_term);
    const Vector regression = normal.ldlt().solve(moments);
    std::ranges::copy(regression, weights_[3].begin());
}

std::array<Miss, Baselines::names.size()> Baselines::score(
    std::span<const Episode> episodes) const {
    std::array<Miss, names.size()> misses{};
    for_each_case(episodes, [&](const Start& start, std::size_t animal, const Kinematics& own,
                                const RegressionTerms& terms) {
        for (std::size_t baseline = 0; baseline < names.size(); ++baseline) {
            Vec2 predicted = own.place;
            for (std::size_t i = 0; i < term_count; ++i)
                predicted =
                    predicted + terms.at(i) * static_cast<float>(weights_.at(baseline).at(i));
            misses.at(baseline).add(start, animal, predicted);
        }
    });
    return misses;
}

double coasted_m(double elapsed_s, double coast_s) {
    return coast_s * (1 - portable::exp(-elapsed_s / coast_s));
}

double fitted_coast_s(std::span<const Episode> training) {
    std::pair best{std::numeric_limits<double>::infinity(), 1.0};
    for (const double coast_s : {0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 20.0, 50.0, 1e3}) {
        Miss miss;
        for (const Episode& episode : training) {
            const auto reach_s = static_cast<float>(coasted_m(episode.horizon_s, coast_s));
            for (const Start& start : episode.starts) {
                for (std::size_t i = episode.flock_size; i < start.known.size(); ++i) {
                    if (const auto& threat = start.known[i])
                        miss.add(start, i, threat->place + threat->latest * reach_s);
                }
            }
        }
        best = std::min(best, {miss.total_m, coast_s});
    }
    return best.second;
}

}  // namespace skittish::lab
