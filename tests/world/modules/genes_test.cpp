// The expected values are those of Falconer and Mackay, "Introduction to Quantitative Genetics".
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numbers>

#include "tests/support/breeders.hpp"
#include "tests/support/files.hpp"
#include "world/modules/generations/life_cycle.hpp"

namespace skittish::test {
namespace {

/// The mean and the variance of the first gene among the living.
std::pair<double, double> first_gene_in(const World& world) {
    double sum = 0;
    double squares = 0;
    const std::vector<Slot>& living = world.census().living[0];
    for (const Slot slot : living) {
        const double value = world.at(col::traits, world.herd().ids()[slot], 0);
        sum += value;
        squares += value * value;
    }
    const auto count = static_cast<double>(living.size());
    return {sum / count, squares / count - std::pow(sum / count, 2)};
}

TEST(Genes, TheSlopeOfTheYoungOnTheirParentsMeanIsTheHeritability) {
    for (const double heritability : {0.0, 0.3, 0.6, 1.0}) {
        World world(voles(fmt::format("<gene name='marker' heritability='{}'/>", heritability),
                          {"herd.count=3000", "herd.radius=90", "life.mates-within=10"}));
        const std::vector<float> founders = column_of(world, col::traits);
        const auto [mean, variance] = first_gene_in(world);
        EXPECT_NEAR(variance, 1, 0.08);
        double products = 0;
        double squares = 0;
        for (const Descent& young : births_in(world, 6)) {
            const double parents = (founders[young.mother] + founders[young.father]) / 2 - mean;
            products += parents * (young.genes[0] - mean);
            squares += parents * parents;
        }
        EXPECT_NEAR(products / squares, heritability, 0.07);
        EXPECT_NEAR(first_gene_in(world).second, 1, 0.08);
    }
}

// Only the females below the mean mate, so the parents' mean is off by S = -σ √(2/π) / 2.
TEST(Genes, TheResponseToSelectionIsTheHeritabilityTimesTheDifferential) {
    constexpr double spread = 0.1;
    for (const double heritability : {0.2, 0.8}) {
        World world(voles(
            fmt::format("<gene name='coyness' path='life.desire' spread='{}' heritability='{}'/>",
                        spread, heritability),
            {"herd.count=8000", "herd.radius=95", "life.desire=0.5", "life.mates-within=10"}));
        const std::vector<Descent> young = births_in(world, 6);
        double response = 0;
        for (const Descent& each : young)
            response += (each.genes[0] - 0.5) / spread / static_cast<double>(young.size());
        EXPECT_NEAR(response, -heritability * std::sqrt(2 / std::numbers::pi) / 2, 0.06);
    }
}

// The variance of the mean among runs grows by h² σ² / Ne in each generation.
TEST(Genes, DriftIsFasterInASmallPopulation) {
    const auto variance_among_runs = [](int size) {
        constexpr int seeds = 40;
        World world(
            voles("<gene name='marker' heritability='1'/>",
                  {fmt::format("herd.count={}", size), fmt::format("life.capacity={}", size),
                   "life.scatter=100", "life.weans=0"}));
        double squares = 0;
        for (int seed = 1; seed <= seeds; ++seed) {
            world.reset(seed);
            const double start = first_gene_in(world).first;
            run_for(world, 150);
            squares += std::pow(first_gene_in(world).first - start, 2);
        }
        return squares / seeds;
    };
    // Theory gives 4, and 95% of samples of this size are within a factor of 1.9 of it.
    EXPECT_THAT(variance_among_runs(40) / variance_among_runs(160),
                testing::AllOf(testing::Gt(4 / 1.9), testing::Lt(4 * 1.9)));
}

TEST(Genes, MutationAddsTwiceItsVarianceAndBoundsHold) {
    const std::vector<std::string> sets{"herd.count=1000", "life.capacity=1000", "herd.radius=90",
                                        "life.scatter=100", "life.mates-within=10"};
    World world(voles("<gene name='marker' heritability='1' mutation='1'/>", sets));
    run_for(world, 150);
    EXPECT_NEAR(first_gene_in(world).second, 3, 0.5);

    World bounded(voles("<gene name='marker' spread='9' low='-1' high='2'/>", sets));
    std::vector<float> values;
    for (const Descent& young : births_in(bounded, 30)) values.push_back(young.genes[0]);
    EXPECT_EQ(std::ranges::min(values), -1);
    EXPECT_EQ(std::ranges::max(values), 2);
}

TEST(Genes, EachAnimalActsOnItsOwnValues) {
    World world(voles(R"(<gene name="restless" path="wander.bias" spread="1" low="-2" high="2"/>
                         <gene name="stride" path="motion.walk" spread="0.1"/>)",
                      {"herd.count=40", "herd.radius=90", "life.litter=0", "rules.flocking=off"}));
    run_for(world, 3);
    int walkers = 0;
    for (AnimalId id = 0; id < 40; ++id) {
        const float restless = world.at(col::traits, id, 0);
        EXPECT_EQ(world.at(col::action, id), restless > 0.5F ? Action::wander : Action::stand)
            << id;
        if (restless <= 0.5F) continue;
        EXPECT_NEAR(length(world.at(col::velocity, id)), world.at(col::traits, id, 1), 0.04) << id;
        ++walkers;
    }
    EXPECT_GT(walkers, 5);
}

TEST(Genes, AMistakeIsNamed) {
    for (const auto& [parts, message] : {
             std::pair("<gene name='wit'/>", "expected a path"),
             {"<gene name='speed'/><gene name='speed'/>", "no other gene"},
             {"<gene name='speed'/><gene name='dash' path='motion.top-speed'/>", "speed has this"},
             {"<gene name='a' path='motion.top-sped'/>", "has no number"},
             {"<gene name='a' path='sight.glance-rate'/>", "the same for a whole species"},
             {"<gene name='speed' low='4'/>", "expected at most 3"},
             {"<gene name='marker' heritability='1.5'/>", "from 0 to 1"},
             {"<gene name='mother' path='none'/>", "means something else"},
         }) {
        EXPECT_THAT(input_error_of([&] { voles(parts, {}); }), testing::HasSubstr(message))
            << parts;
    }
    EXPECT_THAT(input_error_of([] { scenario_of("<herd sex='male'/>"); }),
                testing::HasSubstr("needs a <life>"));
    World world(voles("<motion/><gene name='speed'/>", {}));
    world.step();
    EXPECT_THAT(input_error_of([&] { world.apply(input::Set{"motion.top-speed", "2"}); }),
                testing::HasSubstr("differs among individuals"));
}

TEST(Genes, AChangeOfOneValueDuringARunLeavesTheOthers) {
    World world(voles("<gene name='marker' heritability='0.3'/>", {"life.capacity=30"}));
    world.apply(input::Set{"life.litter", "3"});
    world.apply(input::Set{"marker.mutation", "0.5"});
    EXPECT_EQ(life_of(world.context(), 0).capacity, 30U);
    const Gene& gene = genes_of(world.settings().conditions().species[0]).front();
    EXPECT_EQ(std::pair(gene.heritability, gene.mutation), std::pair(0.3F, 0.5F));
}

}  // namespace
}  // namespace skittish::test
