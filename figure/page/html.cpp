#include "figure/page/html.hpp"

#include "figure/page/numbers.hpp"

namespace skittish::figure::page {
namespace {

std::string_view web_file(std::string_view name) {
    return std::ranges::find(web_files(), name, &ShippedFile::path)->bytes;
}

/// Lets the page's modules import each other, as "#NAME", though none is in a file of its own.
std::string import_map() {
    Json imports;
    for (const auto& [path, bytes] : web_files()) {
        if (path.ends_with(".js") && !path.starts_with("three/")) {
            imports["#" + std::string(path.substr(0, path.size() - 3))] =
                "data:text/javascript;base64," + base64_of(bytes_of(bytes));
        }
    }
    return script_text({{"imports", std::move(imports)}});
}

}  // namespace

std::string html_of(std::string_view run) {
    const std::string imports = import_map();
    const std::string_view frame = web_file("index.html");
    std::string html;
    std::size_t done = 0;
    // In the order that index.html has them.
    for (const auto& [name, text] :
         {std::pair<std::string_view, std::string_view>{"/* licence */", web_file("LICENSE")},
          {"/* style */", web_file("style.css")},
          {"/* run */", run},
          {"/* three */", web_file("three/three.min.js")},
          {"/* orbit */", web_file("three/examples/js/controls/OrbitControls.js")},
          {"/* imports */", imports}}) {
        const std::size_t place = frame.find(name, done);
        html.append(frame.substr(done, place - done)).append(text);
        done = place + name.size();
    }
    return html.append(frame.substr(done));
}

}  // namespace skittish::figure::page
