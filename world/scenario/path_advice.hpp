#pragma once

#include "common/recipe.hpp"
#include "common/xml/path.hpp"

/// For a PATH that leads nowhere, these say which one would set that attribute, as in
/// "; try --set animal.x=3". They say nothing if there is no plain answer.
namespace skittish {

std::string advice_on_override(const Override& wrong, const xml::Node& scenario, Sources& sources);
std::string advice_on_event(const xml::Assignment& wrong, const xml::Node& scenario,
                            Sources& sources);

}  // namespace skittish
