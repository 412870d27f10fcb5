#pragma once

#include "server/hosts/control_messages.hpp"
#include "server/ranks/setup.hpp"

/// What a supervisor's child processes do. Each returns its exit status.
namespace skittish::hosts {

/// Serves the world, or rank 0 of it. It logs its address, and prints its result.
int serve_world(const ServeWorld& order, const Rank* rank = nullptr);
/// Makes this process a rank of a split world. Only rank 0 has an `order`. Unless the user says
/// otherwise, the ranks talk over `interface`, if that is not empty. SIGALRM ends a rank that has
/// not reached the others within `wait_s`.
[[noreturn]] void become_rank(const ServeWorld* order, const std::string& interface, double wait_s);
/// The path of skittish-rank. Throws if that is not installed.
std::string rank_program();
/// Starts daemons, and replaces those that die, until they have all finished or it is interrupted.
int keep_brains(const KeepBrains& order, double wait_s);

}  // namespace skittish::hosts
