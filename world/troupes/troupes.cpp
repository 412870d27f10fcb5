#include "world/troupes/troupes.hpp"

namespace skittish {

void Troupes::gather(const Scenario& scenario, const Context& context, Orders orders, Herd& herd) {
    AnimalId first = 0;
    std::size_t swarms = 0;
    for (const Group& group : scenario.groups) {
        Troupe troupe{.orders = swarms};
        if (group.count > 0 && group.flying)
            troupe.swarm.emplace(context, orders[swarms], herd, Span{first, first + group.count});
        if (group.count > 0 && !group.formations.empty()) troupe.drill.emplace(group, first);
        if (troupe.swarm || troupe.drill) troupes_.push_back(std::move(troupe));
        first += group.count;
        swarms += group.flying ? 1 : 0;
    }
}

void Troupes::cue(const Context& context, Orders orders, Herd& herd) {
    for (auto& [swarm, own, drill] : troupes_) {
        if (drill)
            drill->cue(context, herd, swarm ? orders[own].airspace(context.land).centre().z : 0);
    }
}

void Troupes::fly(const Context& context, Orders orders, Herd& herd) {
    for (auto& [swarm, own, drill] : troupes_) {
        if (swarm)
            swarm->fly(context, orders[own],
                       drill ? drill->goals() : std::span<const flight::Vec3>(), herd);
    }
}

const flight::Swarm* Troupes::swarm(std::size_t orders) const {
    for (const Troupe& troupe : troupes_) {
        if (troupe.swarm && troupe.orders == orders) return &*troupe.swarm;
    }
    return nullptr;
}

void Troupes::save(Checkpoint& checkpoint) const {
    for (const Troupe& troupe : troupes_) {
        if (troupe.swarm) troupe.swarm->save(checkpoint);
        if (troupe.drill) troupe.drill->save(checkpoint);
    }
}

void Troupes::restore(const Checkpoint& checkpoint) {
    for (Troupe& troupe : troupes_) {
        if (troupe.swarm) troupe.swarm->restore(checkpoint);
        if (troupe.drill) troupe.drill->restore(checkpoint);
    }
}

}  // namespace skittish
