#include "common/os/tool.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>

#include "common/os/child_process.hpp"
#include "common/os/output_file.hpp"
#include "common/text.hpp"

namespace skittish {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() {
    std::string pattern = fs::temp_directory_path() / "skittish-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr)
        throw std::system_error(errno, std::generic_category(), "cannot make " + pattern);
    folder_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

std::string TemporaryFolder::write(std::string_view name, std::string_view bytes) const {
    fs::create_directories((folder_ / name).parent_path());
    OutputFile file(path(name));
    file.write(bytes);
    file.finish();
    return path(name);
}

std::string TemporaryFolder::read(std::string_view name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(path(name), std::ios::binary).rdbuf();
    return bytes.str();
}

ToolResult run_tool(std::vector<std::string> words, std::string_view input) {
    // Files, not pipes, so that neither side can block the other.
    const TemporaryFolder streams;
    const auto open_stream = [&](std::string_view name, std::string_view bytes) {
        const std::string path = streams.write(name, bytes);
        Descriptor file(open(path.c_str(), O_RDWR | O_CLOEXEC));  // NOLINT(*-vararg)
        if (file.number() < 0)
            throw std::system_error(errno, std::generic_category(), "cannot open " + path);
        return file;
    };
    const Descriptor in = open_stream("in", input);
    const Descriptor out = open_stream("out", "");
    const Descriptor err = open_stream("err", "");
    using enum ToolResult::End;
    ExitStatus status;
    try {
        status = ChildProcess(std::move(words), {.signal_if_orphaned = 0,
                                                 .in = in.number(),
                                                 .out = out.number(),
                                                 .err = err.number()})
                     .wait();
    } catch (const std::system_error& error) {
        if (is_missing_program(error)) return {not_installed, "", ""};
        throw;
    }
    const std::string said(trimmed(streams.read("err")));
    ToolResult result{crashed, streams.read("out"),
                      excerpt(trimmed(said.substr(said.rfind('\n') + 1)), 200)};
    if (status.signal == 0) result.end = status.succeeded() ? succeeded : failed;
    return result;
}

}  // namespace skittish
