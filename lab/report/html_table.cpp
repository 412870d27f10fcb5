#include "lab/report/html_table.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "lab/report/rounding.hpp"

namespace skittish::lab {
namespace {

std::string_view classes_of(const HtmlTable::Column& column) {
    constexpr auto by_role =
        std::to_array<std::string_view>({"label", "number value", "number count", "prose"});
    return by_role.at(static_cast<std::size_t>(column.role));
}

}  // namespace

HtmlTable::HtmlTable(Html& html, std::vector<Column> columns)
    : html_(&html), columns_(std::move(columns)) {
    html.markup(R"(<div class="scroll rows"><table><tr>)");
    for (const Column& column : columns_)
        html.element(fmt::format(R"(th class="{}")", classes_of(column)), column.heading);
}

Html& HtmlTable::cell(std::string_view classes, std::size_t columns) {
    const std::size_t column = cells_ % columns_.size();
    if (cells_ > 0) html_->markup("</td>");
    if (column == 0) html_->markup("</tr>\n<tr>");
    cells_ += columns;
    html_->markup(fmt::format(R"(<td class="{}{}{}")", classes_of(columns_[column]),
                              classes.empty() ? "" : " ", classes));
    if (columns > 1) html_->markup(fmt::format(R"( colspan="{}")", columns));
    return html_->markup(R"( data-column=")").text(columns_[column].heading).markup(R"(">)");
}

void HtmlTable::estimate(double value, double margin) {
    cell();
    fill(value, margin);
}

void HtmlTable::change(double value, double margin, bool is_clear) {
    cell(is_clear ? "clear" : "").text(value > 0 ? "+" : "");
    fill(value, margin);
}

void HtmlTable::fill(double value, double margin) {
    if (std::isnan(value)) return;
    const Rounding rounded(value, margin);
    html_->text(rounded(value));
    if (!std::isnan(margin)) html_->element(R"(span class="margin")", " ± " + rounded(margin));
}

void HtmlTable::finish() { html_->markup(cells_ > 0 ? "</td>" : "").markup("</tr></table></div>"); }

}  // namespace skittish::lab
