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

namespace {

/// Whether the path names one of this process's open streams, whatever file that may lead to.
bool is_stream(const std::string& path) {
    return path == "-" || path.starts_with("/dev/std") || path.starts_with("/dev/fd/");
}

}  // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)), file_(stdout, std::fflush) {
    if (path_ == "-") return;
    std::error_code absent;
    const bool replaces = !is_stream(path_) && fs::is_regular_file(path_, absent);
    if (replaces || !fs::exists(fs::symlink_status(path_, absent))) {
        target_ = replaces ? fs::canonical(path_).string() : path_;
        draft_ = fmt::format("{}.{}.part", target_, getpid());
    }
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
    if (draft_.empty()) return;
    // The old file goes only once the new one is on the disk, and hands on its permissions.
    std::error_code absent;
    if (const fs::file_status old = fs::status(target_, absent); fs::exists(old)) {
        if (fsync(fileno(file_.get())) != 0) fail();
        fs::permissions(draft_, old.permissions(), absent);
    }
    if (std::rename(draft_.c_str(), target_.c_str()) != 0) fail();
}

void check_replaceable(const std::string& path, bool force) {
    std::error_code absent;
    if (force || is_stream(path) || !fs::is_regular_file(path, absent)) return;
    if (!fs::is_empty(path, absent))
        throw InputError({path}, "already exists; give --force to overwrite it");
}

bool has_extension(const std::string& path, std::string_view extension) {
    return lower_case(path).ends_with(extension);
}

}  // namespace skittish
