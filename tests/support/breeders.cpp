#include "tests/support/breeders.hpp"

#include "tests/support/files.hpp"

namespace skittish::test {

std::shared_ptr<const Model> voles(const std::string& parts, const std::vector<std::string>& sets) {
    const Scratch scratch;
    // Their desire is a half at all times.
    scratch.write("mind.xml", R"(<brain><amygdala>
        <emotion name="desire" function="sine" bias="0.33333333" rise="0"/></amygdala>
        <basal-ganglia persistence="0"><bottom name="stand" bias="0.5"/><bottom name="wander"/></basal-ganglia></brain>)");
    const std::string species = scratch.write("vole.xml", R"(<species name="vole" brain="mind.xml">
        <body radius="0.1"/><individuals size="0" speed="0"/><needs starves="1e6"/>
        <life span="40" matures="10" weans="5" gestation="2" rest="3" litter="2" cost="0"
              mates-within="300" decays="2"/>)" + parts + "</species>");
    std::vector<std::string> all{"scenario.tick-rate=2", "scenario.duration=1e4"};
    all.insert(all.end(), sets.begin(), sets.end());
    return scenario_of("<herd species='" + species + "'/>", all);
}

std::vector<Descent> births_in(World& world, double seconds) {
    std::vector<Descent> all;
    run_for(world, seconds,
            [&] { all.insert(all.end(), world.births().begin(), world.births().end()); });
    return all;
}

}  // namespace skittish::test
