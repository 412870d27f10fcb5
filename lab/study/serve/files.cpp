#include "lab/study/serve/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <system_error>

#include "common/text.hpp"

namespace skittish::study {
namespace {

constexpr auto media_types = std::to_array<std::pair<std::string_view, std::string_view>>({
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".mp4", "video/mp4"},
});

struct ByteRange {
    std::uint64_t begin;
    std::uint64_t end;
};

/// From "bytes=A-B", "bytes=A-" or "bytes=-N". Anything else may be ignored, and is.
std::optional<ByteRange> parse_range(std::string_view range, std::uint64_t size) {
    constexpr std::string_view unit = "bytes=";
    const std::size_t dash = range.find('-');
    if (!range.starts_with(unit) || dash == std::string_view::npos) return std::nullopt;
    const auto first = parse_count(range.substr(unit.size(), dash - unit.size()));
    const auto last = parse_count(range.substr(dash + 1));
    if (first && last && *first <= *last) return ByteRange{*first, std::min(*last, size - 1) + 1};
    if (first && dash + 1 == range.size()) return ByteRange{*first, size};
    if (last && dash == unit.size()) return ByteRange{size - std::min(*last, size), size};
    return std::nullopt;
}

}  // namespace

ServedFile::ServedFile(const std::filesystem::path& path) {
    for (const auto& [extension, type] : media_types) {
        if (path.extension() == extension) type_ = type;
    }
    const std::size_t size = std::filesystem::file_size(path);
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);  // NOLINT(*-vararg)
    void* const start = file < 0 ? MAP_FAILED : mmap(nullptr, size, PROT_READ, MAP_SHARED, file, 0);
    const int error = errno;
    if (file >= 0) close(file);
    if (start == MAP_FAILED)
        throw std::system_error(error, std::generic_category(), "cannot read " + path.string());
    mapping_ = {start, [size](void* mapped) { munmap(mapped, size); }};
    bytes_ = {static_cast<const char*>(start), size};
}

Response ServedFile::respond(std::string_view range) const {
    const auto part = parse_range(range, bytes_.size());
    if (!part) return {200, type_, "", bytes_, {{"Accept-Ranges", "bytes"}}};
    const auto [begin, end] = *part;
    if (begin >= end)
        return {416, type_, "", "", {{"Content-Range", fmt::format("bytes */{}", bytes_.size())}}};
    return {206,
            type_,
            "",
            bytes_.substr(begin, end - begin),
            {{"Content-Range", fmt::format("bytes {}-{}/{}", begin, end - 1, bytes_.size())}}};
}

}  // namespace skittish::study
