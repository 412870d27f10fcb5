#include <fmt/core.h>

#include <ranges>
#include <sstream>
#include <utility>

#include "cli/commands.hpp"
#include "cli/files/catalogue.hpp"
#include "common/os/process.hpp"
#include "common/sources.hpp"
#include "common/text.hpp"

namespace skittish::cli {
namespace {

struct ListRequest {
    std::string kind;
    bool names = false;
};

/// The words of the first sentence in a file's opening comment, note or docstring.
std::vector<std::string> summary_of(std::string_view file) {
    using Quotes = std::pair<std::string_view, std::string_view>;
    for (const auto& [open, close] :
         {Quotes{"<!--", "-->"}, Quotes{R"(""")", R"(""")"}, Quotes{"note=\"", "\""}}) {
        const std::size_t at = file.find(open);
        if (at == std::string_view::npos) continue;
        file.remove_prefix(at + open.size());
        std::istringstream comment{std::string(file.substr(0, file.find(close)))};
        std::vector<std::string> words;
        for (std::string word; comment >> word;) {
            // Not the stop of "eq. 1" or "et al. (2024)".
            if (!words.empty() && words.back().find_last_of(".?") == words.back().size() - 1 &&
                std::isalpha(static_cast<unsigned char>(word.front())) != 0)
                break;
            words.push_back(word);
        }
        return words;
    }
    return {};
}

void show_category(const Category& category) {
    constexpr std::size_t indent = 19;
    constexpr std::size_t width = 80;
    fmt::print("{:<{}} {}\n", category.folder, indent, category.use);
    Sources sources;
    for (const std::string& name : shipped_names(category.folder)) {
        std::string line = "  " + name;
        for (const std::string& word :
             summary_of(sources.open_named("", category.folder, name, {}).bytes)) {
            if (line.size() + word.size() >= width) fmt::print("{}\n", std::exchange(line, ""));
            line = fmt::format("{:<{}} {}", line, indent, word);
        }
        fmt::print("{}\n", line);
    }
}

int list_shipped(const ListRequest& request) {
    const Category* const only = find_category(request.kind);
    if (!only && !request.kind.empty()) {
        const auto folders = categories | std::views::transform(&Category::folder);
        const std::vector<std::string_view> kinds(folders.begin(), folders.end());
        throw InputError({excerpt(request.kind)},
                         "no such kind of file: " + expected_one_of(request.kind, kinds));
    }
    for (const Category& category : categories) {
        if (only && only != &category) continue;
        if (request.names) {
            for (const std::string& name : shipped_names(category.folder)) fmt::print("{}\n", name);
            continue;
        }
        if (!only && &category != categories.data()) fmt::print("\n");
        show_category(category);
    }
    return exit_done;
}

void declare_list(Options& options, ListRequest& request) {
    options.text("kind", "", request.kind, "Only these: scenarios, species, brains, ...");
    options.flag("--names", request.names, "Print the names alone");
}

}  // namespace

Command list_command() {
    return command("list", "Show the scenarios and other files that ship", "scenarios",
                   declare_list, list_shipped);
}

}  // namespace skittish::cli
