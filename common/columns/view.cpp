#include "common/columns/view.hpp"

#include <stdexcept>

namespace skittish {

void view_parts::throw_not_in_use(const ColumnInfo& column) {
    throw std::logic_error("the column is not in use: " + std::string(column.name));
}

}  // namespace skittish
