#pragma once

#include "environment/landscape.hpp"

namespace skittish {

/// Makes room for gates in a map's fences and walls, which nobody draws to the centimetre. What
/// passes within 2 m of a gate is taken out, and each loose end is joined to the nearer gatepost.
/// So an enclosure is as tight as before while its gates are shut. Returns the gates that have a
/// post which nothing was joined to, since those open no way through.
std::vector<Gate> open_gateways(std::span<const Gate> gates, std::vector<Barrier>& fences);

}  // namespace skittish
