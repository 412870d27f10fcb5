#include "lab/report/html.hpp"

#include <fmt/core.h>
#include <sodium.h>

namespace skittish::lab {
namespace {

constexpr std::string_view page_head = R"html(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { margin: 0; background: #f6f5f1; color: #22262a; font: 16px/1.5 system-ui, sans-serif; }
main { max-width: 72rem; margin: auto; padding: 1rem clamp(.6rem, 3vw, 2rem) 4rem; }
h1, p, summary, figcaption, li { overflow-wrap: anywhere; }
h1 { font-size: clamp(1.5rem, 5vw, 2.2rem); line-height: 1.2; margin-bottom: .5rem; }
h2 { margin: 2.5rem 0 .4rem; }
p { max-width: 48rem; }
a { color: #005a8e; }
nav a { margin-right: 1.2rem; }
.note, .margin { color: #5c646b; }
.warning { padding: .5rem .9rem; border-left: 4px solid #d55e00; background: #fdeee2; }
figure, details { margin: .7rem 0; padding: .6rem clamp(.5rem, 2vw, 1rem); background: #fff;
                  border: 1px solid #dfddd5; border-radius: 8px; }
figcaption, summary { font-weight: 600; }
summary { cursor: pointer; }
img { display: block; width: 100%; max-width: 34rem; height: auto; }
.beside { display: flex; flex-wrap: wrap; align-items: flex-start; column-gap: 1rem; }
.plot { flex: 0 1 29rem; }
figure > .plot { max-width: 34rem; }
.plot .note { margin: 0 0 .5rem; font-size: .9rem; }
.panels { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(18rem, 100%), 1fr)); }
.scroll { overflow-x: auto; margin: .5rem 0; }
table { border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .6rem; border-bottom: 1px solid #e8e6df; text-align: left;
         vertical-align: top; }
td.number, td code { white-space: nowrap; }
td.prose code { white-space: normal; }
th { vertical-align: bottom; border-bottom-color: #9a9a94; }
.number { text-align: right; }
.clear { font-weight: 700; }
.label { overflow-wrap: break-word; max-width: 16rem; }
.prose { min-width: 12rem; overflow-wrap: anywhere; }
.typed { white-space: pre-wrap; unicode-bidi: plaintext; }
.failed { color: #a33b00; }
code { font: .92em ui-monospace, monospace; user-select: all; }
.findings { max-width: 48rem; margin: .6rem 0; padding: 0; list-style: none; }
.findings li { padding: .5rem 0; border-top: 1px solid #dfddd5; }
.findings p { margin: .3rem 0; }
.findings a { font-weight: 600; }
summary .note { font-weight: 400; }
.badge { margin-left: .3rem; padding: .05rem .5rem; border-radius: 1rem; background: #d9ecf7;
         color: #00456d; font-size: .8rem; white-space: nowrap; }
.meaning { margin: .4rem 0; scroll-margin-top: 5rem; }
/* On a narrow screen, each row of these tables becomes a block, and each cell names its column. */
@media (max-width: 46rem) {
  .rows { width: 100%; }
  .rows table, .rows tbody { display: block; font-size: .85rem; }
  .rows tr { display: flex; flex-wrap: wrap; padding: .35rem 0; border-top: 1px solid #e8e6df; }
  .rows tr:first-child { display: none; }
  .rows tr:nth-child(2) { border: 0; }
  .rows tr::after { content: ""; order: 1; flex-basis: 100%; }
  .rows td { order: 2; padding: .05rem 0; border: 0; box-sizing: border-box; }
  .rows td::before { content: attr(data-column) " "; color: #5c646b; font-weight: 400;
                     white-space: pre-wrap; overflow-wrap: anywhere; text-align: left; }
  .rows td.label { order: 0; max-width: 100%; margin-right: .8rem; font-weight: 600;
                   overflow-wrap: anywhere; }
  .rows td.value { flex: 1 1 calc(100% - 4.5rem); display: flex; align-items: end; }
  .rows td.value::before { flex: 1; }
  .rows td.count { flex: 0 0 4.5rem; align-self: end; white-space: normal; }
  .rows td.prose { flex-basis: 100%; min-width: 0; }
  .rows td .margin { display: inline; white-space: pre; }
}
@media (max-width: 32rem) {
  table { font-size: .72rem; }
  th, td { padding: .2rem .25rem; }
  td .margin { display: block; }
}
</style>
)html";

}  // namespace

Html::Html(std::string_view title) : page_(page_head) {
    element("title", title).markup("</head><body><main>\n");
}

Html& Html::markup(std::string_view html) {
    page_ += html;
    return *this;
}

Html& Html::text(std::string_view text) {
    for (const char letter : text) {
        switch (letter) {
            case '&': page_ += "&amp;"; break;
            case '<': page_ += "&lt;"; break;
            case '>': page_ += "&gt;"; break;
            case '"': page_ += "&quot;"; break;
            default: page_ += letter;
        }
    }
    return *this;
}

Html& Html::element(std::string_view opening, std::string_view content) {
    return markup(fmt::format("<{}>", opening))
        .text(content)
        .markup(fmt::format("</{}>", opening.substr(0, opening.find(' '))));
}

Html& Html::picture(std::string_view type, std::string_view bytes, std::string_view description) {
    constexpr int variant = sodium_base64_VARIANT_ORIGINAL;
    std::string digits(sodium_base64_encoded_len(bytes.size(), variant), '\0');
    sodium_bin2base64(digits.data(), digits.size(),
                      reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), variant);
    digits.pop_back();
    return markup("<img alt=\"")
        .text(description)
        .markup(fmt::format("\" src=\"data:{};base64,{}\">\n", type, digits));
}

}  // namespace skittish::lab
