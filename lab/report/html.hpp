#pragma once

#include <string>
#include <string_view>

namespace skittish::lab {

/// A page being written. Only `markup` takes anything as HTML, so users' text stays text.
class Html {
  public:
    /// Opens the page, with its styles. It runs no script and loads nothing.
    explicit Html(std::string_view title);

    Html& markup(std::string_view html);
    Html& text(std::string_view text);
    /// `<tag attributes>text</tag>`, where `opening` is "tag attributes".
    Html& element(std::string_view opening, std::string_view content);
    Html& note(std::string_view content) { return element(R"(p class="note")", content); }
    Html& warning(std::string_view content) { return element(R"(p class="warning")", content); }
    /// The bytes of a picture of this media type.
    Html& picture(std::string_view type, std::string_view bytes, std::string_view description);

    [[nodiscard]] std::string finish() const { return page_ + "</main></body></html>\n"; }

  private:
    std::string page_;
};

}  // namespace skittish::lab
