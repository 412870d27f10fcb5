#include "world/inputs/interventions.hpp"

#include <fmt/core.h>

#include "common/limits.hpp"
#include "common/text.hpp"

namespace skittish::intervention {
namespace {

Input make(std::string_view kind, std::vector<AnimalId> animals, std::string text) {
    return {0, std::string(kind), std::move(animals), std::move(text)};
}

}  // namespace

Input set(const std::string& path, const std::string& value) {
    return make(Input::set, {}, path + '=' + value);
}

Input place(const std::string& species, Vec2 where) {
    return make(Input::place, {}, fmt::format("{} {} {}", where.x, where.y, species));
}

Input drag(AnimalId id, Vec2 where) {
    return make(Input::drag, {id}, fmt::format("{} {}", where.x, where.y));
}
Input release(AnimalId id) { return make(Input::release, {id}, ""); }
Input remove(AnimalId id) { return make(Input::remove, {id}, ""); }

Input deed(AnimalId id, std::string_view name) {
    return {.kind = std::string(Input::deed), .animals = {id}, .text = std::string(name)};
}

Vec2 take_point(std::string_view& text) {
    const auto take = [&text] {
        const std::string_view word = text.substr(0, text.find(' '));
        text.remove_prefix(std::min(word.size() + 1, text.size()));
        const auto value = parse_number(word);
        if (!value || std::abs(*value) > limits::reach_m) {
            throw InputError(
                fmt::format("expected a place within {} m of the centre", limits::reach_m));
        }
        return static_cast<float>(*value);
    };
    return {take(), take()};
}

}  // namespace skittish::intervention
