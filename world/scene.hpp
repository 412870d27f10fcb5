#pragma once

#include <functional>
#include <tuple>
#include <utility>

#include "body/senses/sense_values.hpp"
#include "world/state.hpp"

/// A phase or a sense is a plain function, whose parameters say what it may touch. The engine gives
/// it those and nothing else. A parameter can be:
///
/// - a View of some columns, or the Context, the Model or the Bands;
/// - a member of State or of Workspace, such as `Air&` or `const Neighbours&`;
/// - a module's own state, settings or part of the scenario, found by its type.
namespace skittish {

class Schedule;

/// All that there is to give.
struct Scene {
    // NOLINTBEGIN(*-avoid-const-or-ref-data-members): a bundle of arguments, never stored
    Context context;
    const Model& model;
    const Schedule& schedule;
    const Bands& bands;
    State& state;
    Workspace& workspace;
    // NOLINTEND(*-avoid-const-or-ref-data-members)
};

SenseValues sense_values(const Scene& scene);

namespace scene_parts {

inline auto known_parts(const Scene& scene) {
    State& state = scene.state;
    Workspace& work = scene.workspace;
    return std::tie(scene.context, scene.model, scene.schedule, scene.bands, state, state.herd,
                    state.journeys, state.air, state.grass, std::as_const(state.settings),
                    state.scripted, state.deaths, state.ending, work.census, work.neighbours,
                    work.borders, work.graphs, work.clouds);
}

template <class Part, class Tuple>
inline constexpr bool is_in = false;
template <class Part, class... Parts>
inline constexpr bool is_in<Part, std::tuple<Parts...>> = (std::is_same_v<Part, Parts> || ...);

template <class Part>
const Part& part_of_module(const Scene& scene) {
    if (const auto* const part = scene.state.modules.find<Part>()) return *part;
    if (const auto* const part = scene.state.settings.modules().find<Part>()) return *part;
    return scene.model.modules.get<Part>();
}

}  // namespace scene_parts

/// The argument for a parameter. `own` is the cohort or the input that the function is called for.
template <class Parameter, class Own = std::nullptr_t>
decltype(auto) argument_for(const Scene& scene, const Own& own = {}) {
    using namespace scene_parts;
    using Part = std::remove_cvref_t<Parameter>;
    using Known = decltype(known_parts(scene));
    if constexpr (std::is_same_v<Part, Own>) {
        return (own);
    } else if constexpr (is_view<Part>) {
        return Part(scene.state.herd);
    } else if constexpr (std::is_same_v<Part, SenseValues>) {
        return sense_values(scene);
    } else if constexpr (is_in<Part&, Known>) {
        return std::get<Part&>(known_parts(scene));
    } else if constexpr (is_in<const Part&, Known>) {
        return std::get<const Part&>(known_parts(scene));
    } else if constexpr (std::is_same_v<Parameter, Part&>) {
        return scene.state.modules.edit<Part>();
    } else {
        return part_of_module<Part>(scene);
    }
}

/// The parameters of a function or a lambda.
template <class... Parameters>
struct ParameterList {};
template <class Result, class... Parameters>
ParameterList<Parameters...> parameters_in(const std::function<Result(Parameters...)>&);
template <class Function>
using ParametersOf = decltype(parameters_in(std::function{std::declval<Function>()}));

template <class... Parameters, class Own = std::nullptr_t>
decltype(auto) call_with(ParameterList<Parameters...> /*list*/, const auto& function,
                         const Scene& scene, const Own& own = {}) {
    return function(argument_for<Parameters>(scene, own)...);
}

/// Whether a parameter lets a function change anything.
template <class Parameter>
consteval bool can_write() {
    using Part = std::remove_cvref_t<Parameter>;
    if constexpr (is_view<Part>) return Part::writes;
    return std::is_same_v<Parameter, Part&>;
}

inline constexpr auto every_slot = [](Slot /*slot*/) { return true; };

/// Calls `visit(slot, function(arguments..., slot))` for each of `slots` that is `wanted`. The
/// function's last parameter is the slot, and the other arguments are fetched only once.
template <class... Parameters>
void for_each_slot(ParameterList<Parameters...> /*list*/, const auto& function, const Scene& scene,
                   Span slots, const auto& wanted, auto visit) {
    static_assert((!can_write<Parameters>() && ...), "this function may only read");
    using All = std::tuple<Parameters...>;
    [&]<std::size_t... i>(std::index_sequence<i...>) {
        [&](const auto&... arguments) {
            for (Slot slot = slots.begin; slot < slots.end; ++slot) {
                if (wanted(slot)) visit(slot, function(arguments..., slot));
            }
        }(argument_for<std::tuple_element_t<i, All>>(scene)...);
    }(std::make_index_sequence<sizeof...(Parameters) - 1>());
}

}  // namespace skittish
