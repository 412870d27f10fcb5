#include <fmt/core.h>

#include <filesystem>

#include "cli/commands.hpp"
#include "cli/files/catalogue.hpp"
#include "common/os/log.hpp"
#include "common/os/output_file.hpp"
#include "common/os/process.hpp"
#include "common/text.hpp"
#include "common/xml/path.hpp"
#include "common/xml/reader.hpp"
#include "common/xml/tree.hpp"
#include "server/map_program.hpp"

namespace skittish::cli {
namespace {

namespace fs = std::filesystem;

struct NewRequest {
    std::string what;
    std::string file;
    std::vector<std::string> more_maps;
    std::string crs;
    bool force = false;
};

struct Original {
    const Category* category;
    std::string name;
};

/// From NAME, KIND or KIND/NAME.
Original find_original(const std::string& what, const std::string& file) {
    if (has_extension(file, ".py") && is_bare_name(what) && !find_category(what))
        return {find_category("python"), what};
    const std::size_t slash = what.find('/');
    if (const Category* const category = find_category(what.substr(0, slash))) {
        return {category, slash == std::string::npos ? std::string(category->starter)
                                                     : what.substr(slash + 1)};
    }
    std::vector<std::string> known;
    for (const Category& category : categories) {
        const std::vector<std::string> names = shipped_names(category.folder);
        if (index_of(names, lower_case(what))) return {&category, what};
        known.emplace_back(category.singular);
        known.insert(known.end(), names.begin(), names.end());
    }
    const auto nearest = nearest_word(what.substr(0, slash),
                                      std::vector<std::string_view>(known.begin(), known.end()));
    throw InputError({excerpt(what)},
                     nearest ? fmt::format("nothing of that name ships; did you mean {}?", *nearest)
                             : "nothing of that name ships; `skittish list` shows what does");
}

/// Points editors to the schema, and gives a species the name of its file, so that it can share a
/// scenario with its original.
std::string adapted(const Source& source, const xml::Node& root, const fs::path& path) {
    std::string text(source.bytes);
    if (root.name == "species") {
        const std::string old = fmt::format(R"(name="{}")", root.find("name")->value);
        const std::string name = xml::as_name(path.stem().string());
        text.replace(text.find(old), old.size(), fmt::format(R"(name="{}")", xml::escaped(name)));
    }
    // The copy reads its own maps, so that a change to one of them shows.
    const xml::Assignment cut("field.cut", "", root.place);
    if (const xml::Node* const field = cut.find(root); field && field->find("cut")) {
        const std::string old = fmt::format(R"( cut="{}")", field->find("cut")->value);
        text.erase(text.find(old), old.size());
    }
    const std::string schema = (share_folder() / "skittish.xsd").string();
    return text.insert(text.find('\n') + 1,
                       fmt::format("<?xml-model href=\"{}\"?>\n", xml::escaped(schema)));
}

void write_copy(const fs::path& path, std::string_view text) {
    OutputFile file(path);
    file.write(text);
    file.finish();
    if (path != "-") log::info("wrote " + path.string());
}

/// A study may name a scenario that ships only with it, and a scenario may name maps.
void copy_companions(Sources& sources, const Source& source, const xml::Node& root,
                     const fs::path& to) {
    std::vector<const xml::Attribute*> names{root.find("scenario")};
    for (const xml::Node& child : root.children)
        names.push_back(child.find(child.name == "layer" ? "file" : "elevation"));
    for (const xml::Attribute* const name : names) {
        if (name == nullptr || is_bare_name(name->value)) continue;
        const fs::path path = to.parent_path() / name->value;
        if (fs::exists(path)) continue;
        fs::create_directories(path.parent_path());
        write_copy(path, sources.open_beside(source.key, name->value, {}).bytes);
    }
}

fs::path destination(const NewRequest& request, const std::string& name,
                     const fs::path& extension) {
    fs::path path = request.file.empty() ? name : request.file;
    if (fs::is_directory(path)) path /= name;
    if (!path.has_extension() && path != "-") path += extension;
    if (path != "-" && !has_extension(path, extension.string()))
        throw InputError({path}, "expected a name that ends in " + extension.string());
    if (fs::exists(path) && !request.force)
        throw InputError({path}, "already exists; give --force to overwrite it");
    return path;
}

int start_from_maps(const NewRequest& request) {
    const fs::path path = destination(request, "my-site", ".xml");
    std::vector<std::string> words{"draft", request.crs, fs::absolute(path).parent_path(),
                                   request.what};
    words.insert(words.end(), request.more_maps.begin(), request.more_maps.end());
    const std::string draft = run_map_program(words);
    const Source source{path, draft};
    write_copy(path, adapted(source, xml::parse(source), path));
    return exit_done;
}

int copy_shipped(const NewRequest& request) {
    const auto [category, name] = find_original(request.what, request.file);
    require_shipped(category->folder, name, {excerpt(request.what)});
    Sources sources;
    const Source source = sources.open_named("", category->folder, name, {});
    const fs::path extension = fs::path(source.key).extension();
    const fs::path path = destination(request, "my-" + lower_case(name), extension);
    if (extension != ".xml") {
        write_copy(path, source.bytes);
        return exit_done;
    }
    const xml::Node root = xml::parse(source);
    write_copy(path, adapted(source, root, path == "-" ? fs::path(name) : path));
    if (path != "-") copy_companions(sources, source, root, path);
    return exit_done;
}

int make_new(const NewRequest& request) {
    const fs::path extension = fs::path(request.what).extension();
    const bool is_map = !extension.empty() && extension != ".xml" && extension != ".py";
    if (!is_map && (!request.more_maps.empty() || !request.crs.empty()))
        throw InputError({excerpt(request.what)}, "expected a map, to go with --map or --crs");
    return is_map ? start_from_maps(request) : copy_shipped(request);
}

void declare_new(Options& options, NewRequest& request) {
    options
        .text("name", "", request.what,
              "A shipped NAME, a KIND such as species, KIND/NAME, or a map to stand on")
        .required();
    options.text("file", "", request.file, "Where to put the copy (my-NAME.xml)");
    options.texts("--map", "FILE", request.more_maps, "Another map of the same place");
    options.text("--crs", "CODE", request.crs,
                 "The projection of a map that does not say, such as EPSG:4326");
    options.flag("--force", request.force, "Overwrite that file");
}

}  // namespace

Command new_command() {
    return command("new", "Start a file of your own, from a shipped one or a map", "sheep goat.xml",
                   declare_new, make_new);
}

}  // namespace skittish::cli
