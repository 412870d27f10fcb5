#include "server/map_program.hpp"

#include <memory>

#include "common/os/tool.hpp"
#include "common/sources.hpp"

namespace skittish {
namespace {

std::string map_program(const std::string& folder) {
    if (const auto program = find_program("skittish-map", folder)) return *program;
    throw InputError(
        "maps are read and written by skittish-map, which is not installed. scripts/build "
        "builds it, with GDAL, and the Debian package has it");
}

}  // namespace

std::string run_map_program(std::vector<std::string> words, std::string_view input,
                            const std::string& folder) {
    words.insert(words.begin(), map_program(folder));
    const ToolResult result = run_tool(std::move(words), input);
    if (result.end == ToolResult::End::succeeded) return result.out;
    if (result.end == ToolResult::End::crashed) throw InputError("GDAL crashed on this file");
    throw InputError(result.out.empty() ? result.last_error : result.out);
}

MapReader map_reader(const std::string& folder) {
    return [folder, made = std::make_shared<Cuts>()](CutRequest request) {
        const std::string key = encode(request);
        if (const auto known = made->find(key); known != made->end()) return known->second;
        const TemporaryFolder unpacked;
        if (request.path.starts_with(shipped_prefix)) {
            request.path = unpacked.write(std::filesystem::path(request.path).filename().string(),
                                          Sources().open(request.path, {}).bytes);
        }
        return (*made)[key] = run_map_program({"cut"}, encode(request), folder);
    };
}

}  // namespace skittish
