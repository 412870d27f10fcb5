#pragma once

#include "body/senses/senses.hpp"
#include "world/state.hpp"

/// The phases in which the air and the grass change of their own accord, and are smelt.
namespace skittish {

/// Whether any nose could count a cloud from some distance off.
class ScentReach {
  public:
    explicit ScentReach(const Conditions& conditions);
    bool operator()(const Cloud& cloud, float distance_m) const;

  private:
    double keenest_ = 0;
};

using Smelling = View<Sniffing, Reads<col::position>>;
/// At each sniff, noses take in the air. A band first fetches the clouds and the grass that its
/// animals can smell from the other bands.
void smell_the_air(const Context& context, const Smelling& herd, const Census& census,
                   const Neighbours& neighbours, const Bands& bands, const Air& air, Grass& grass,
                   Clouds& clouds);

/// The wind blows. At each sniff, puffs merge and fade, and grass grows.
void age_air_and_grass(const Context& context, const Bands& bands, Air& air, Grass& grass);

}  // namespace skittish
