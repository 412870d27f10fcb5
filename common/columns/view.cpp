#include "common/columns/view.hpp"

#include <stdexcept>

namespace skittish {

view_parts::Pointers view_parts::search_for(const Herd& herd, const ColumnInfo& column,
                                            bool writes) {
    const Herd::Address& address = herd.address_of(column.key);
    if (address.stored != nullptr || column.shape == ColumnInfo::Shape::rows)
        return {address.first, address.second};
    if (writes || column.initial_bits != 0 || column.bytes > sizeof(float))
        throw std::logic_error("the column is not in use: " + std::string(column.name));
    return {herd.zeros(), herd.zeros()};
}

}  // namespace skittish
