# Run by cmake -P. Writes `out`, a C++ file that defines the function `space`::`name` to give `files`. Each is
# known by its path under the first of `roots` that holds it.
set(entries "")
foreach(file IN LISTS files)
    foreach(root IN LISTS roots)
        cmake_path(IS_PREFIX root "${file}" is_under_root)
        if(is_under_root)
            cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${root}" OUTPUT_VARIABLE path)
            break()
        endif()
    endforeach()
    string(REPLACE "python/examples/" "python/" path "${path}")
    file(READ "${file}" digits HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" bytes "${digits}")
    string(APPEND entries "        {\"${path}\", \"${bytes}\"sv},\n")
endforeach()
file(WRITE "${out}" "#include \"common/shipped_files.hpp\"

#include <array>

namespace ${space} {

std::span<const skittish::ShippedFile> ${name}() {
    using namespace std::string_view_literals;
    static constexpr auto all = std::to_array<skittish::ShippedFile>({
${entries}    });
    return all;
}

}
")
