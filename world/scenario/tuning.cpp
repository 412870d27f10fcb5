#include "world/scenario/tuning.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/xml/path.hpp"
#include "common/xml/reader.hpp"

namespace skittish {

std::vector<Tuning> read_tunings(const xml::Node& root) {
    constexpr xml::Range any_number{-1e30, 1e30};
    xml::Reader reader(root, "tuning");
    std::ignore = reader.root().text("note");
    std::vector<Tuning> tunings;
    for (const xml::Element& element : reader.root().children({"set"})) {
        Tuning tuning{element.required_text("path"), element.required_text("value"), std::nullopt,
                      element.place()};
        std::ignore = xml::Assignment(tuning.path, tuning.value, tuning.place);
        if (std::ranges::count(tunings, tuning.path, &Tuning::path) > 0)
            element.fail("path", "expected each path once");
        if (element.has("low") || element.has("high")) {
            const double low = element.required_number("low", any_number);
            const double high = element.required_number("high", any_number);
            if (high <= low) element.fail("high", "expected more than low");
            std::ignore = element.required_number("value", any_number);
            tuning.bounds = {low, high};
        }
        tunings.push_back(std::move(tuning));
    }
    reader.finish();
    return tunings;
}

std::string to_xml(const std::vector<Tuning>& tunings, const std::string& note) {
    std::string text = fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<tuning version=\"1\" note=\"{}\">\n",
        xml::escaped(note));
    for (const auto& [path, value, bounds, place] : tunings) {
        text += fmt::format(
            "  <set path=\"{}\" value=\"{}\"{}/>\n", xml::escaped(path), xml::escaped(value),
            bounds ? fmt::format(R"( low="{}" high="{}")", bounds->low, bounds->high) : "");
    }
    return text + "</tuning>\n";
}

}  // namespace skittish
