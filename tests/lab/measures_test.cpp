#include <gmock/gmock.h>

#include <eigen3/Eigen/SVD>

#include "common/maths/random.hpp"
#include "lab/measures/complexity.hpp"
#include "lab/measures/neighbours.hpp"
#include "lab/measures/observe.hpp"
#include "tests/support/worlds.hpp"

namespace skittish::test {
namespace {

using lab::Fix;
using lab::Measure;
using lab::Tracks;

Tracks sampled_tracks(std::size_t animals, std::size_t samples,
                      const std::function<Fix(std::uint32_t, std::uint32_t)>& place) {
    Tracks tracks{"made", std::vector<Tracks::Animal>(animals, {"", "sheep"}), {}};
    for (std::uint32_t sample = 0; sample < samples; ++sample) {
        tracks.samples.push_back({0.5 * sample, {}});
        for (std::uint32_t id = 0; id < animals; ++id)
            tracks.samples.back().fixes.push_back(place(id, sample));
    }
    return tracks;
}

Tracks random_walks(std::size_t animals, std::size_t samples, double offset_m = 0) {
    std::vector<Fix> places(animals, {offset_m, offset_m});
    return sampled_tracks(animals, samples, [&](std::uint32_t id, std::uint32_t sample) {
        const auto step = draw(1, Purpose::wandering, id, sample);
        return places[id] = {places[id].x + step[0] - 0.3, places[id].y + step[1] - 0.5};
    });
}

lab::Spread spread_of(const lab::Measures& measures, Measure which) {
    return measures.spreads.at(index(which));
}

TEST(Measures, ARectangleOnTheMarchHasTheFiguresOfItsShape) {
    Tracks tracks = sampled_tracks(5, 10, [](std::uint32_t id, std::uint32_t sample) {
        const std::array<Fix, 5> corners{{{4, 3}, {4, -3}, {-4, 3}, {-4, -3}, {0, -12}}};
        return Fix{corners.at(id).x + sample, corners.at(id).y};
    });
    tracks.animals.back().kind = "Dog";
    const lab::Measures measures = lab::measure(tracks, {});
    EXPECT_EQ(measures.kind, "sheep");
    const std::array expected{2.0, 1.0, 5.0, 6.0, 8.0 / 6, 12.0};
    for (std::size_t i = 0; i < expected.size(); ++i) {
        EXPECT_NEAR(measures.spreads.at(i).mean, expected.at(i), 1e-12) << lab::measure_names.at(i);
        EXPECT_NEAR(measures.spreads.at(i).sd, 0, 1e-12);
    }
    EXPECT_EQ(spread_of(measures, Measure::speed).count, 4 * 9);
    EXPECT_EQ(lab::measure(tracks, {.step_s = 1, .from_s = 1, .until_s = 3}).samples, 3);
}

TEST(Measures, WhatCannotBeMeasuredIsUndefined) {
    const auto still = lab::measure(
        sampled_tracks(3, 5, [](std::uint32_t id, std::uint32_t) { return Fix{0.1 * id, 0.7}; }),
        {});
    EXPECT_EQ(spread_of(still, Measure::speed).mean, 0);
    EXPECT_TRUE(std::isnan(spread_of(still, Measure::polarisation).mean));
    EXPECT_TRUE(std::isnan(spread_of(still, Measure::elongation).mean));
    EXPECT_TRUE(std::isnan(still.centred_complexity));
    EXPECT_NEAR(still.complexity, 1, 1e-9);
    EXPECT_TRUE(std::isnan(lab::measure(Tracks{}, {}).complexity));
}

TEST(Measures, PoolingWeighsEverySampleAlike) {
    const auto walking = [](double step_m, std::size_t samples) {
        return lab::measure(
            sampled_tracks(1, samples,
                           [=](std::uint32_t, std::uint32_t i) { return Fix{step_m * i, 0}; }),
            {});
    };
    const std::array parts{walking(0.5, 4), walking(2.5, 2)};  // speeds of 1, 1, 1 and 5
    const lab::Measures whole = lab::pooled(parts);
    EXPECT_DOUBLE_EQ(spread_of(whole, Measure::speed).mean, 2);
    EXPECT_DOUBLE_EQ(spread_of(whole, Measure::speed).sd, std::sqrt(3));
    EXPECT_DOUBLE_EQ(whole.complexity, (parts[0].complexity + parts[1].complexity) / 2);
}

TEST(Measures, TheTreeFindsTheNeighboursThatAllPairsDo) {
    for (const double flatness : {1.0, 1e-3, 0.0}) {
        std::vector<Fix> places;
        for (std::uint32_t i = 0; i < 700; ++i) {
            const auto at = draw(2, Purpose::placement, i % 690, 0);  // a few coincide
            places.push_back({flatness * at[0], at[1] + (at[2] < 0.1 ? 50.0F : 0.0F)});
        }
        double sum = 0;
        for (const Fix& place : places) {
            double least = 1e9;
            for (const Fix& other : places) {
                if (&other != &place) least = std::min(least, distance(place, other));
            }
            sum += least;
        }
        EXPECT_NEAR(lab::mean_nearest_distance(places), sum / 700, 1e-12);
    }
}

double complexity_by_svd(const Tracks& tracks, Fix origin, bool centred) {
    const std::vector<Tracks::Sample>& samples = tracks.samples;
    Eigen::MatrixXd matrix(samples.size() - 1, 4 * tracks.animals.size());
    for (int row = 0; row < matrix.rows(); ++row) {
        for (int column = 0; column < matrix.cols(); column += 4) {
            const Fix now = samples[row + 1].fixes[column / 4];
            const Fix before = samples[row].fixes[column / 4];
            matrix.block<1, 4>(row, column) << now.x - origin.x, now.y - origin.y,
                2 * (now.x - before.x), 2 * (now.y - before.y);
        }
    }
    if (centred) matrix.rowwise() -= matrix.colwise().mean().eval();
    const Eigen::VectorXd values = matrix.jacobiSvd().singularValues();
    const Eigen::ArrayXd shares = values.array().max(1e-300) / values.sum();
    return std::exp(-(shares * shares.log()).sum());
}

TEST(Complexity, AgreesWithAFullSvdWhateverTheShapeAndTheOrigin) {
    for (const auto& [animals, samples] : {std::pair(6, 80), {30, 40}}) {
        for (const double offset_m : {0.0, 1e3, 7e6}) {
            const Tracks tracks = random_walks(animals, samples, offset_m);
            const lab::Measures measures = lab::measure(tracks, {.origin = {-40, 25}});
            EXPECT_NEAR(measures.complexity, complexity_by_svd(tracks, {-40, 25}, false), 1e-4);
            EXPECT_NEAR(measures.centred_complexity, complexity_by_svd(tracks, {0, 0}, true), 1e-6);
        }
    }
}

TEST(Complexity, CountsOnlyTheAnimalsPresentThroughout) {
    Tracks tracks = random_walks(8, 50);
    for (std::size_t id = 3; id < 8; ++id) tracks.samples[7 * (id - 3)].fixes[id] = {};
    const lab::Measures measures = lab::measure(tracks, {});
    EXPECT_EQ(measures.present_throughout, 3);
    EXPECT_NEAR(measures.complexity, complexity_by_svd(random_walks(3, 50), {0, 0}, false), 1e-6);
}

TEST(Complexity, ALargeMatrixKeepsEverySecondSample) {
    lab::MotionMatrix all;
    lab::MotionMatrix even;
    std::vector<lab::Motion> motions(301);
    for (std::uint32_t row = 0; row < 1'300; ++row) {
        if (row == 1'299) motions.resize(5);  // which keeps the decomposition quick
        for (AnimalId id = 0; id < motions.size(); ++id)
            motions[id] = {id, {std::sin(0.1 * row * id), 1}, {row % 2 * 9.0, std::cos(row)}};
        all.add_row(motions);
        if (row % 2 == 0) even.add_row(std::span(motions).first(5));
    }
    lab::Measures thinned;
    lab::Measures expected;
    all.finish({0, 0}, thinned);
    even.finish({0, 0}, expected);
    EXPECT_EQ(thinned.complexity_stride, 2);
    EXPECT_DOUBLE_EQ(thinned.complexity, expected.complexity);
}

TEST(Behaviour, FollowsAnAlarmDownALineAndTellsACatchFromAnotherDeath) {
    lab::TrackStream stream{.animals = std::vector<Tracks::Animal>(5, {"", "sheep"}),
                            .has_behaviour = true};
    stream.animals.push_back({"", "beast", true});
    stream.replay = [](const lab::SampleSink& sink) {
        for (AnimalId second = 0; second < 10; ++second) {
            std::vector<lab::Sighting> seen;
            for (AnimalId id = 0; id < 5; ++id) {
                const bool afraid = (second > id && second < 7) || (id == 2 && second == 8);
                seen.push_back({id,
                                afraid ? Action::flee : Action::graze,
                                static_cast<std::uint16_t>(afraid ? 900 : 0),
                                {20.0 * id, 0}});
                if (second == 9 && id % 4 == 0) seen.back() = {id, Action::dead};
            }
            seen.push_back({5, Action::chase, 0, {-1, 0}});
            sink(second, seen);
        }
    };
    const lab::Behaviour behaviour = lab::measure(stream, {}).behaviour.value_or(lab::Behaviour{});
    EXPECT_EQ(behaviour.alarms, 2);
    EXPECT_THAT(behaviour.widest_alarm, testing::FieldsAre(5, 1, 4, 80, 20));
    EXPECT_DOUBLE_EQ(behaviour.share(Action::flee), 21.0 / 48);
    EXPECT_EQ(behaviour.catches, 1);
    EXPECT_EQ(behaviour.deaths, 2);
    EXPECT_EQ(behaviour.survivors, 3);
}

TEST(Observe, CountsTheCatchesThatTheWorldDoes) {
    World world(shipped("hunt"));
    const lab::Observation seen = lab::observe_run(world, {.step_s = 0.5}, true, {});
    ASSERT_GT(world.death_count(), 0U);
    EXPECT_THAT(seen.row, testing::Contains(testing::Pair("catches", world.death_count())));
    EXPECT_THAT(seen.row, testing::Contains(testing::Pair("duration", world.time_s())));
    EXPECT_EQ(seen.tracks.samples.size(), 2 * world.time_s() + 1);
    EXPECT_EQ(lab::measure(seen.tracks, {}).complexity, seen.measures.complexity);

    World stopped(shipped("hunt"));
    EXPECT_THROW(lab::observe_run(stopped, {}, false, [] { return true; }), std::runtime_error);
}

}  // namespace
}  // namespace skittish::test
