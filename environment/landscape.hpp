#pragma once

#include <string>
#include <vector>

#include "environment/barriers.hpp"
#include "environment/maps/cover.hpp"
#include "environment/maps/shores.hpp"
#include "environment/maps/site.hpp"
#include "environment/terrain.hpp"

namespace skittish {

struct Gate {
    Vec2 a;
    Vec2 b;
    bool open = true;
    std::string name;  ///< without one, nothing can move it

    friend bool operator==(const Gate&, const Gate&) = default;
};

/// The part of the environment that never changes. When a gate moves, a world takes a new one.
struct Landscape {
    Box field;
    bool fenced = true;
    Terrain terrain;
    Barriers barriers;           ///< with the gates that are shut
    std::vector<Barrier> ponds;  ///< those of the barriers that are round water

    std::vector<Gate> gates;

    // What maps give.
    std::optional<Site> site;
    Cover cover;
    std::shared_ptr<const Area> lakes;
    Shores shores;

    /// The ponds are numbered first, and then the banks of the shores.
    [[nodiscard]] std::size_t water_count() const { return ponds.size() + shores.banks().size(); }
    [[nodiscard]] const Barrier& water(std::size_t number) const {
        return number < ponds.size() ? ponds[number] : shores.banks().at(number - ponds.size());
    }

    void hang(const std::vector<Gate>& new_gates) {
        gates = new_gates;
        std::vector<Barrier> all = barriers.all();
        std::erase_if(all,
                      [](const Barrier& barrier) { return barrier.kind == Barrier::Kind::gate; });
        for (const Gate& gate : gates) {
            if (!gate.open) all.push_back({Barrier::Kind::gate, gate.a, gate.b, 0.05F});
        }
        barriers = barriers.replaced_by(std::move(all));
    }
};

}  // namespace skittish
