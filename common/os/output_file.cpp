#include "common/os/output_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "common/error.hpp"
#include "common/text.hpp"

namespace skittish {

namespace fs = std::filesystem;

OutputFile::OutputFile(std::string path) : path_(std::move(path)), file_(stdout, std::fflush) {
    if (path_ == "-") return;
    std::error_code absent;
    const fs::file_status status = fs::symlink_status(path_, absent);
    if (!fs::exists(status) || fs::is_regular_file(status))
        draft_ = fmt::format("{}.{}.part", path_, getpid());
    file_ = {std::fopen((draft_.empty() ? path_ : draft_).c_str(), "we"), std::fclose};
    if (!file_)
        throw InputError({path_},
                         "cannot write this file: " + std::generic_category().message(errno));
}

OutputFile::~OutputFile() {
    std::error_code gone_already;
    if (!draft_.empty()) fs::remove(draft_, gone_already);
}

void OutputFile::fail() const {
    throw std::system_error(errno, std::generic_category(), path_ + ": cannot write this file");
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void OutputFile::finish() {
    if (std::fflush(file_.get()) != 0) fail();
    if (!draft_.empty() && std::rename(draft_.c_str(), path_.c_str()) != 0) fail();
}

bool has_extension(const std::string& path, std::string_view extension) {
    return lower_case(path).ends_with(extension);
}

}  // namespace skittish
