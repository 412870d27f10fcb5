#include <csv.h>

#include <memory>

#include "common/text.hpp"
#include "lab/tracks/table/table.hpp"

namespace skittish::lab {

Cells::Cells(std::string_view text, char separator, const Location& first) : separator_(separator) {
    csv_parser parser{};
    csv_init(&parser, CSV_EMPTY_IS_NULL);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    csv_set_blk_size(&parser, std::size_t{1} << 16U);
    const auto on_cell = [](void* cell, std::size_t size, void* self) {
        auto& cells = *static_cast<Cells*>(self);
        if (cell == nullptr && cells.separator_ == ' ') return;
        cells.add_cell({static_cast<const char*>(cell), size});
    };
    const auto on_row = [](int /*end*/, void* self) { static_cast<Cells*>(self)->end_row(); };

    // Growing by doubling would need three times the memory.
    const auto lines = static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1;
    const auto separators = static_cast<std::size_t>(std::ranges::count(text, separator));
    text_.reserve(text.size());
    rows.reserve(lines);
    if (separator != ' ') starts_.reserve(lines + separators + 1);
    std::string line;
    // A line at a time, so that each row knows its own. Between rows, `open_.line` is 0.
    for (int number = first.line; !text.empty(); ++number) {
        line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (separator == ' ') std::ranges::replace(line, '\t', ' ');
        if (open_.line == 0) open_.line = number;
        if (open_.line == number && line.find_first_not_of(" \t") == std::string::npos) {
            open_.line = 0;
            continue;
        }
        line += '\n';
        if (csv_parse(&parser, line.data(), line.size(), on_cell, on_row, this) != line.size())
            throw std::bad_alloc();
    }
    if (open_.line != 0)
        throw InputError({first.source, open_.line}, "a quote in this row is never closed");
}

void Cells::add_row(std::span<const std::string_view> cells, int line) {
    open_.line = line;
    for (const std::string_view cell : cells) add_cell(cell);
    end_row();
}

void Cells::add_cell(std::string_view cell) {
    const auto is_plain = [](char byte) { return byte > ' ' && byte < '\x7F'; };
    if (!cell.empty() && !(is_plain(cell.front()) && is_plain(cell.back()))) cell = trimmed(cell);
    text_ += cell;
    starts_.push_back(static_cast<std::uint32_t>(text_.size()));
    if (!cell.empty())
        open_.width = static_cast<std::uint32_t>(starts_.size() - 1 - open_.first_cell);
}

void Cells::end_row() {
    if (open_.width > 0) rows.push_back(open_);
    if (open_.width == 0 && starts_.size() > open_.first_cell + 2)
        vacant_lines.push_back(open_.line);
    starts_.resize(open_.first_cell + open_.width + 1);
    open_ = {open_.first_cell + open_.width, 0, 0};
}

}  // namespace skittish::lab
