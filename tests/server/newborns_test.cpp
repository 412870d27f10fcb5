// A newborn gets a brain wherever its mother's runs.
#include <gmock/gmock.h>

#include <set>

#include "tests/support/breeders.hpp"
#include "tests/support/network.hpp"
#include "world/modules/generations/life_cycle.hpp"

namespace skittish::test {
namespace {

TEST(Newborns, AndTheirGenesReachDaemonsOverABadNetworkAndDismissNone) {
    constexpr Tick ticks = 200;
    const auto scenario = voles("<gene name='restless' path='wander.bias' spread='1'/>",
                                {"herd.count=10", "life.capacity=24"});
    World inline_brains(scenario);
    while (inline_brains.tick() < ticks) inline_brains.step();
    ASSERT_GT(inline_brains.birth_count(), 40U);

    for (const std::uint32_t each : {1U, 4U, net::all_animals}) {
        Network network(scenario, {.loss = 0.2F, .duplication = 0.2F, .most_delay_s = 0.004});
        std::vector<net::Endpoint> daemons;
        for (std::uint64_t asked = 0; asked < 10; asked += each)
            daemons.push_back(network.add_daemon({.animals = each}));
        network.run_to(ticks);
        EXPECT_EQ(network.world.hash(), inline_brains.hash()) << each;
        for (const net::Endpoint& daemon : daemons)
            EXPECT_EQ(network.client(daemon).daemon->connection().phase(),
                      net::Connection::Phase::joined)
                << each;
    }
}

TEST(Newborns, OfAnOutsideBrainsAnimalsAreThatBrainsToo) {
    Network network(voles("", {"herd.count=4", "life.capacity=20"}), {.loss = 0.1F});
    network.server.assignments().reserve(std::array{AnimalId{0}});
    network.add_daemon({.animals = net::all_animals});
    std::set<AnimalId> served;
    network.add_outside_client({.animals = {"0"},
                                .senses = {"family"},
                                .think = [&](AnimalId id, const OutsideClient::Percept& percept) {
                                    EXPECT_EQ(percept.at("family"), 0) << id;
                                    served.insert(id);
                                    return OutsideClient::Answer{Action::rest};
                                }});
    network.run_to(61);
    const World& world = network.world;
    for (const AnimalId id : world.herd().ids()) {
        if (!world.is_alive(id)) continue;
        const bool is_hers = world.at(col::family, id) == 0;
        EXPECT_EQ(served.contains(id), is_hers) << id;
        EXPECT_EQ(world.at(col::action, id), is_hers ? Action::rest : Action::stand) << id;
    }
    EXPECT_GT(served.size(), 4U);
}

}  // namespace
}  // namespace skittish::test
