# Run by cmake -P. Writes `out`, a C++ file that defines shipped_files() to hold `files`.
set(entries "")
foreach(file IN LISTS files)
    string(REGEX REPLACE "^.*/python/examples/" "python/" name "${file}")
    string(REGEX REPLACE "^.*/config/" "" name "${name}")
    file(READ "${file}" digits HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" bytes "${digits}")
    string(APPEND entries "        {\"${name}\", \"${bytes}\"sv},\n")
endforeach()
file(WRITE "${out}" "#include \"common/shipped_files.hpp\"

#include <array>

std::span<const skittish::ShippedFile> skittish::shipped_files() {
    using namespace std::string_view_literals;
    static constexpr auto all = std::to_array<ShippedFile>({
${entries}    });
    return all;
}
")
