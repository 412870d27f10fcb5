#include "lab/report/rounding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace skittish::lab {
namespace {

int decade_of(double size) { return static_cast<int>(std::floor(std::log10(size))); }

bool is_real_margin(double estimate, double margin) { return margin > 1e-9 * std::abs(estimate); }

}  // namespace

Rounding::Rounding(double estimate, double margin) {
    const bool has_margin = is_real_margin(estimate, margin);
    const double size = std::max(std::abs(estimate), has_margin ? margin : 0);
    if (size == 0 || std::isnan(size)) return;
    if (size >= 1e7 || size < 1e-4) exponent_ = decade_of(size);
    const bool is_whole = std::abs(estimate - std::round(estimate)) <= 1e-9 * size;
    if (is_whole && !has_margin && exponent_ == 0) return;
    const int last_digit = has_margin ? decade_of(margin) - 1 : decade_of(size) - 3;
    decimals_ = std::clamp(exponent_ - last_digit, 0, 6);
}

std::string Rounding::operator()(double number) const {
    const std::string digits = fmt::format("{:.{}f}", number / std::pow(10, exponent_), decimals_);
    return exponent_ == 0 ? digits : fmt::format("{}e{}", digits, exponent_);
}

std::string Rounding::operator()(double number, Unit unit) const {
    return unit.symbol.empty() ? (*this)(number)
                               : fmt::format("{}\u00A0{}", (*this)(number), unit.symbol);
}

std::string size_text(double change, double margin, Unit unit) {
    const Rounding rounded(change, margin);
    if (!is_real_margin(change, margin)) return rounded(std::abs(change), unit);
    return fmt::format("{}\u00A0±\u00A0{}", rounded(std::abs(change)), rounded(margin, unit));
}

}  // namespace skittish::lab
