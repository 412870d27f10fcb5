#include "common/file_kinds.hpp"

#include <fmt/core.h>

#include <array>
#include <fstream>

#include "common/text.hpp"
#include "common/xml/tree.hpp"

namespace skittish {
namespace {

struct FileKind {
    std::string_view name;
    std::string_view folder;  ///< of the shipped ones
    std::string_view use;     ///< {0} is the file, and {1} is its name with no folder or extension
};

constexpr auto file_kinds = std::to_array<FileKind>({
    {"scenario", "scenarios",
     "`skittish run {0} --view` shows it, and `skittish run {0} --out {1}.herd` records it"},
    {"experiment", "experiments", "`skittish sweep {0} --out {1}-results` runs it"},
    {"study", "studies", "`skittish study {0}` serves it"},
    {"species", "species", "`skittish run meadow --set herd.species={0}` tries it"},
    {"brain", "brains", "`skittish run meadow --set herd.brain={0}` tries it"},
    {"recording", "",
     "`skittish view {0}` plays it, `skittish analyze {0}` measures it, and `skittish resume {0}` "
     "carries it on"},
});

bool is_plain_file(const std::string& path) {
    std::error_code absent;
    return std::filesystem::is_regular_file(path, absent);
}

std::string root_element_of(const std::string& path) {
    try {
        Sources sources;
        return xml::parse(sources.open(path, {})).name;
    } catch (const InputError&) {
        return "";  // the command that was given it will say what is wrong
    }
}

bool begins_as_recording(const std::string& path) {
    constexpr std::size_t application_id_at = 68;
    if (!is_plain_file(path)) return false;
    std::string header(application_id_at + 4, '\0');
    std::ifstream(path, std::ios::binary)
        .read(header.data(), static_cast<std::streamsize>(header.size()));
    return header.starts_with("SQLite format 3") && header.ends_with("HERD");
}

/// Empty if it is neither an XML file nor a shipped name.
std::string kind_of_xml(const std::string& argument) {
    if (is_plain_file(argument))
        return lower_case(argument).ends_with(".xml") ? root_element_of(argument) : "";
    std::error_code absent;
    if (std::filesystem::exists(argument, absent)) return "";
    for (const FileKind& kind : file_kinds) {
        if (index_of(shipped_names(kind.folder), argument)) return std::string(kind.name);
    }
    return "";
}

[[noreturn]] void refuse_as(std::string_view kind, const std::string& argument,
                            std::string_view expected) {
    throw InputError({argument}, fmt::format("expected {}, but this is {} {}{}", expected,
                                             kind.starts_with('e') ? "an" : "a", kind,
                                             how_to_use(kind, argument)));
}

}  // namespace

std::string how_to_use(std::string_view kind, const std::string& argument) {
    const auto* const found = std::ranges::find(file_kinds, kind, &FileKind::name);
    if (found == file_kinds.end()) return "";
    return "; " + fmt::format(fmt::runtime(found->use), argument,
                              std::filesystem::path(argument).stem().string());
}

void refuse_recording(const std::string& argument) {
    if (begins_as_recording(argument)) refuse_as("recording", argument, "an XML file");
}

void refuse_xml(const std::string& argument, std::string_view expected) {
    const std::string kind = kind_of_xml(argument);
    if (how_to_use(kind, argument).empty()) return;
    refuse_as(kind, argument, expected);
}

}  // namespace skittish
