#include "maps/gdal.hpp"

#include <cpl_http.h>
#include <fmt/core.h>
#include <seccomp.h>

#include <filesystem>
#include <system_error>
#include <utility>

#include "common/error.hpp"
#include "common/os/output_file.hpp"
#include "common/text.hpp"
#include "maps/maps.hpp"

namespace skittish::maps {
namespace {

/// GDAL reports to one function for the whole process.
std::string& first_failure() {
    static std::string message;
    return message;
}

void note_failure(CPLErr level, CPLErrorNum /*number*/, const char* message) {
    if (level >= CE_Failure && first_failure().empty()) first_failure() = message;
}

bool is_remote(std::string_view text) {
    return text.find("://") != std::string_view::npos ||
           text.find("/vsis3") != std::string_view::npos;
}

CPLHTTPResult* refuse_to_fetch(const char* url, CSLConstList /*options*/,
                               GDALProgressFunc /*progress*/, void* /*argument*/,
                               CPLHTTPFetchWriteFunc /*write*/, void* /*sink*/, void* /*user*/) {
    if (is_remote(url)) first_failure() = url;
    auto* const result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
    result->nStatus = 1;
    return result;
}

/// Zipping a folder gives an archive with only that folder in it.
std::string inside_zip(const std::string& path) {
    const std::string top = "/vsizip/" + path;
    CPLStringList names(VSIReadDir(top.c_str()));
    const int apples = names.FindString("__MACOSX");
    return names.size() == (apples < 0 ? 1 : 2) ? top + '/' + names[apples == 0 ? 1 : 0] : top;
}

}  // namespace

void start_offline() {
    const std::unique_ptr<void, decltype(&seccomp_release)> filter(seccomp_init(SCMP_ACT_ALLOW),
                                                                   seccomp_release);
    int status = 0;
    for (const char* const call : {"socket", "execve", "execveat"}) {
        status = std::min(status,
                          seccomp_rule_add_array(filter.get(), SCMP_ACT_ERRNO(EACCES),
                                                 seccomp_syscall_resolve_name(call), 0, nullptr));
    }
    if (status == 0) status = seccomp_load(filter.get());
    if (status != 0)
        throw std::system_error(-status, std::generic_category(), "cannot shut off the network");

    CPLSetErrorHandler(note_failure);
    CPLHTTPSetFetchCallback(refuse_to_fetch, nullptr);
    OSRSetPROJEnableNetwork(FALSE);
    // A cut reads each block once, so the cache need hold only one row of them.
    GDALSetCacheMax64(GIntBig{64} << 20U);
    GDALAllRegister();
    forget_failures();
}

void forget_failures() { first_failure().clear(); }

void require_no_failure(const std::string& doing) {
    const std::string failure = std::exchange(first_failure(), "");
    if (failure.empty()) return;
    throw InputError(fmt::format("cannot {}: {}{}", doing,
                                 is_remote(failure) ? "only local files are opened: " : "",
                                 excerpt(failure, 300)));
}

GDALDatasetUniquePtr open_map(const std::string& path) {
    namespace fs = std::filesystem;
    // A whole path cannot be taken for one of GDAL's addresses, such as "PG:host=…".
    std::error_code error;
    const std::string whole = fs::canonical(path, error);
    if (!error && !fs::is_regular_file(whole) && !fs::is_directory(whole))
        error = std::make_error_code(std::errc::invalid_seek);
    if (error)
        throw InputError(fmt::format("expected a readable file at {}: {}", path, error.message()));

    const std::string name = has_extension(whole, ".zip") ? inside_zip(whole) : whole;
    GDALDatasetUniquePtr map(
        GDALDataset::Open(name.c_str(), GDAL_OF_RASTER | GDAL_OF_VECTOR | GDAL_OF_VERBOSE_ERROR));
    const CPLStringList parts(map ? map->GetFileList() : nullptr);
    for (int i = 0; i < parts.size(); ++i) {
        if (is_remote(parts[i])) first_failure() = parts[i];
    }
    if (!map || is_remote(first_failure())) require_no_failure("read it as a map");
    if (!map) throw InputError("cannot read it as a map");
    forget_failures();
    return map;
}

}  // namespace skittish::maps
