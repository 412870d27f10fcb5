#include "common/os/memory_file.hpp"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace skittish {

std::string file_in_memory(std::string_view bytes) {
    // It is never closed, not even by exec, so that children find it under the same name.
    const int file = memfd_create("skittish", 0);
    if (file < 0 || fchmod(file, S_IRUSR | S_IWUSR) != 0 ||
        write(file, bytes.data(), bytes.size()) != std::ssize(bytes))
        throw std::system_error(errno, std::generic_category(), "cannot make a file in memory");
    return "/proc/self/fd/" + std::to_string(file);
}

}  // namespace skittish
