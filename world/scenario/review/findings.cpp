#include <fmt/core.h>

#include "common/text.hpp"
#include "world/scenario/review/review.hpp"

namespace skittish::review {
namespace {

constexpr std::size_t most_told = 5;

}  // namespace

void Findings::add(const xml::Element& element, const std::string& message) {
    add(element.location(), fmt::format("<{}> {}", element.name(), message));
}

void Findings::add(const Location& where, const std::string& message) {
    if (count_ < most_told) warnings_->add(where, message);
    if (count_++ == most_told) first_untold_ = where;
}

void Findings::finish() {
    if (count_ <= most_told) return;
    warnings_->add(first_untold_, fmt::format("{} more of the same kind, from here on",
                                              with_commas(count_ - most_told)));
}

}  // namespace skittish::review
