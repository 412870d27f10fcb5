#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <string>
#include <vector>

#include "common/bytes.hpp"

namespace skittish::figure::page {

using Json = nlohmann::json;

/// A list of numbers for the page, each rounded to a whole number of `unit`s.
class Numbers {
  public:
    explicit Numbers(double unit = 1, std::vector<std::int32_t> units = {})
        : unit_(unit), units_(std::move(units)) {}

    void add(double value) { units_.push_back(units_in(value, unit_)); }

    /// As web/numbers.js reads it: the differences between neighbours, in byte planes, deflated, in
    /// base 64. So a list packs best if each number is near the one before.
    [[nodiscard]] Json packed() const;

    static std::int32_t units_in(double value, double unit);

  private:
    double unit_;
    std::vector<std::int32_t> units_;
};

/// Packs a list of vectors, one component after another. `vector_of` gives an item's.
template <class Items>
Json packed_vectors(const Items& items, double unit, const auto& vector_of) {
    Numbers numbers(unit);
    constexpr int components = std::remove_cvref_t<
        std::invoke_result_t<decltype(vector_of), typename Items::value_type>>::length();
    for (int component = 0; component < components; ++component) {
        for (const auto& item : items) numbers.add(std::invoke(vector_of, item)[component]);
    }
    return numbers.packed();
}

/// A millisecond, unless a run that ends at `end_s` has too many of those for 32 bits.
inline double unit_of_time(double end_s) { return std::max(0.001, end_s / 2e9); }

std::string base64_of(ByteView bytes);
/// Text that is safe inside a <script> element.
std::string script_text(const Json& json);

}  // namespace skittish::figure::page
