#include "common/os/tool.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>

#include "common/os/output_file.hpp"
#include "common/text.hpp"

namespace skittish {

namespace fs = std::filesystem;

ArgumentList::ArgumentList(std::vector<std::string> words) : words_(std::move(words)) {
    pointers_.reserve(words_.size() + 1);
    for (std::string& word : words_) pointers_.push_back(word.data());
    pointers_.push_back(nullptr);
}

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
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, streams.write("in", input).c_str(),
                                     O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, streams.write("out", "").c_str(),
                                     O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, streams.write("err", "").c_str(),
                                     O_WRONLY, 0);
    const ArgumentList arguments(std::move(words));
    pid_t child = 0;
    const int error =
        posix_spawnp(&child, arguments.program(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    using enum ToolResult::End;
    if (error == ENOENT) return {not_installed, "", ""};
    if (error != 0)
        throw std::system_error(error, std::generic_category(),
                                std::string("cannot start ") + arguments.program());

    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    const std::string said(trimmed(streams.read("err")));
    ToolResult result{crashed, streams.read("out"),
                      excerpt(trimmed(said.substr(said.rfind('\n') + 1)), 200)};
    if (WIFEXITED(status)) result.end = WEXITSTATUS(status) == 0 ? succeeded : failed;
    return result;
}

}  // namespace skittish
