#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "common/maths/span.hpp"
#include "common/vocabulary.hpp"

namespace skittish {

/// A number for each of some animals, by id. It is stored in pages. A page that has none of the
/// animals takes four bytes and no time, so a world pays next to nothing for its dead.
class IdTable {
  public:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    [[nodiscard]] std::uint32_t operator[](AnimalId id) const {
        const std::size_t page = id / page_size;
        return page < starts_.size() ? numbers_[starts_[page] + id % page_size] : none;
    }

    /// Setting `none` takes the animal out.
    void set(AnimalId id, std::uint32_t number) {
        const std::uint32_t page = id / page_size;
        if (page >= starts_.size()) starts_.resize(page + 1);
        if (starts_[page] == 0) open(page);
        numbers_[starts_[page] + id % page_size] = number;
    }

    /// Calls `visit(id, number)` for each animal among `ids`, in order.
    void for_each(Span ids, const auto& visit) const {
        for (auto page = std::ranges::lower_bound(open_, ids.begin / page_size);
             page != open_.end() && *page * page_size < ids.end; ++page) {
            const Span part =
                ids.within(std::size_t{*page} * page_size, (std::size_t{*page} + 1) * page_size);
            for (AnimalId id = part.begin; id < part.end; ++id) {
                if (const std::uint32_t number = (*this)[id]; number != none) visit(id, number);
            }
        }
    }

    void free_empty_pages() {
        std::erase_if(open_, [this](std::uint32_t page) {
            if (std::ranges::any_of(std::span(numbers_).subspan(starts_[page], page_size),
                                    [](std::uint32_t number) { return number != none; }))
                return false;
            spare_starts_.push_back(starts_[page]);
            starts_[page] = 0;
            return true;
        });
    }

  private:
    static constexpr std::uint32_t page_size = 256;

    void open(std::uint32_t page) {
        if (spare_starts_.empty()) {
            spare_starts_.push_back(static_cast<std::uint32_t>(numbers_.size()));
            numbers_.resize(numbers_.size() + page_size, none);
        }
        starts_[page] = spare_starts_.back();
        spare_starts_.pop_back();
        open_.insert(std::ranges::lower_bound(open_, page), page);
    }

    std::vector<std::uint32_t>
        starts_;  ///< each page's place in `numbers_`; all empty ones share 0
    std::vector<std::uint32_t> numbers_ = std::vector(page_size, none);
    std::vector<std::uint32_t> open_;  ///< the pages that have a place of their own, in order
    std::vector<std::uint32_t> spare_starts_;
};

inline constexpr Span every_id{0, no_animal};

}  // namespace skittish
