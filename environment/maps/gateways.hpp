#pragma once

#include "environment/landscape.hpp"

namespace skittish {

/// Makes room for gates in a map's fences and walls, which nobody draws to the centimetre. What
/// passes within 2 m of a gate is taken out, and each loose end is joined to the nearer gatepost.
/// So an enclosure is as tight as before while its gates are shut. Returns the gates that have a
/// post which nothing was joined to, since those open no way through.
std::vector<Gate> open_gateways(std::span<const Gate> gates, std::vector<Barrier>& fences);

/// The same for a scenario's own fences and walls, which are drawn more exactly. Only a gate that
/// lies along one, within 0.5 m, takes anything out. So a gate that hangs in a gap changes nothing.
void open_drawn_gateways(std::span<const Gate> gates, Barriers& barriers);

inline bool is_fence_or_wall(const Barrier& barrier) {
    return barrier.kind == Barrier::Kind::fence || barrier.kind == Barrier::Kind::wall;
}

}  // namespace skittish
