#pragma once

#include "environment/landscape.hpp"

namespace skittish {

/// Makes room for a gate in a map's fences and walls, which nobody draws to the centimetre. What
/// passes within 2 m of the gate is taken out, and each loose end is joined to the nearer
/// gatepost. So an enclosure is as tight as before while the gate is shut.
void open_gateway(const Gate& gate, std::vector<Barrier>& fences);

}  // namespace skittish
