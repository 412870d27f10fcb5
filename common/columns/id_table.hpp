#pragma once

#include <algorithm>
#include <vector>

#include "common/maths/span.hpp"
#include "common/vocabulary.hpp"

namespace skittish {

/// A number for each of some animals, by id. It is stored in pages, and a page that has none of
/// the animals takes no memory.
class IdTable {
  public:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    [[nodiscard]] std::uint32_t operator[](AnimalId id) const {
        const std::size_t page = id / page_size;
        return page < pages_.size() && !pages_[page].empty() ? pages_[page][id % page_size] : none;
    }

    /// Setting `none` takes the animal out.
    void set(AnimalId id, std::uint32_t number) {
        const std::size_t page = id / page_size;
        if (page >= pages_.size()) pages_.resize(page + 1);
        if (pages_[page].empty()) pages_[page].assign(page_size, none);
        pages_[page][id % page_size] = number;
    }

    /// Calls `visit(id, number)` for each animal among `ids`, in order.
    void for_each(Span ids, const auto& visit) const {
        ids = ids.within(0, pages_.size() * page_size);
        for (std::size_t page = ids.begin / page_size; page * page_size < ids.end; ++page) {
            if (pages_[page].empty()) continue;
            const Span part = ids.within(page * page_size, (page + 1) * page_size);
            for (AnimalId id = part.begin; id < part.end; ++id) {
                if (const auto number = pages_[page][id % page_size]; number != none)
                    visit(id, number);
            }
        }
    }

    void free_empty_pages() {
        for (std::vector<std::uint32_t>& page : pages_) {
            if (std::ranges::all_of(page, [](std::uint32_t number) { return number == none; }))
                page = std::vector<std::uint32_t>();
        }
    }

  private:
    static constexpr std::size_t page_size = 256;

    std::vector<std::vector<std::uint32_t>> pages_;
};

inline constexpr Span every_id{0, no_animal};

}  // namespace skittish
