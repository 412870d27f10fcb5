set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The programs, libskittish and the Python module all link the same static libraries. Hidden names
# are called directly, so this costs a program nothing.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# A fused multiply-add rounds once where a multiply and an add round twice, so it would make the
# result depend on the processor.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports an overlap that is not there in every "literal" + std::string.
    add_compile_options(-Wno-restrict)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC takes a file that is compiled with its neighbours for a header.
    add_compile_options(-Wno-subobject-linkage)
    # Kernels copy structs of several vectors, which GCC would otherwise keep in memory.
    add_compile_options(--param=sra-max-scalarization-size-Ospeed=1024)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    # libstdc++ 12's own stable_sort calls a function that it has deprecated.
    add_compile_options(-Wno-deprecated-declarations)
endif()
# Kernels are built for the same instruction sets whichever Highway this is. Newer ones would add
# near twins of these, and any would drop scalar code where every processor has vectors, as on ARM64.
# The scalable sets are left out because kernels keep vectors in structs.
add_compile_definitions(HWY_COMPILE_ALL_ATTAINABLE
    "HWY_DISABLED_TARGETS=~(HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_SSSE3|HWY_NEON|HWY_EMU128|HWY_SCALAR)")
include_directories(${PROJECT_SOURCE_DIR})
# A brain process loads only the libraries that it calls.
add_link_options(LINKER:--as-needed)

if(SKITTISH_SANITIZE)
    set(sanitizers -fsanitize=${SKITTISH_SANITIZE} -fno-sanitize-recover=all)
    add_compile_options(${sanitizers} -fno-omit-frame-pointer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(${sanitizers})
endif()

if(SKITTISH_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Library headers take most of the compiler's time, so a folder's files are compiled as one unit.
# Each further argument is a pattern of folders that make one unit together.
# A kernel stays apart, because it includes itself once for each instruction set.
function(skittish_compile_by_folder target)
    get_target_property(sources ${target} SOURCES)
    foreach(source ${sources})
        file(STRINGS ${source} is_kernel REGEX "foreach_target" LIMIT_COUNT 1)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
        cmake_path(GET path PARENT_PATH folder)
        foreach(pattern ${ARGN})
            if("${folder}/" MATCHES "^(${pattern})/")
                string(REGEX REPLACE "[()]" "" folder ${pattern})
                break()
            endif()
        endforeach()
        string(MAKE_C_IDENTIFIER ${folder} unit)
        if(NOT is_kernel)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
        endif()
    endforeach()
    if(NOT CMAKE_UNITY_BUILD)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    endif()
endfunction()

# One library for the current folder: every source in it but main.cpp, and but those in the
# subfolders named after WITHOUT, which are libraries of their own. UNITS joins folders into units.
function(skittish_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;HIDES;WITHOUT;UNITS")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
    list(FILTER sources EXCLUDE REGEX "(^|/)main\\.cpp$")
    foreach(folder ${arg_WITHOUT})
        list(FILTER sources EXCLUDE REGEX "^${folder}/")
        add_subdirectory(${folder})
    endforeach()
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} PUBLIC ${arg_USES} PRIVATE ${arg_HIDES})
    skittish_compile_by_folder(${name} ${arg_UNITS})
endfunction()

# Gives `target` a function that returns FILES, each by its path under one of ROOTS.
function(skittish_build_in target space name)
    cmake_parse_arguments(PARSE_ARGV 3 arg "" "" "FILES;ROOTS")
    set(script ${PROJECT_SOURCE_DIR}/cmake/build_in.cmake)
    set(out ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    add_custom_command(OUTPUT ${out} DEPENDS ${arg_FILES} ${script} VERBATIM
        COMMAND ${CMAKE_COMMAND} "-Dfiles=${arg_FILES}" "-Droots=${arg_ROOTS}" -Dspace=${space}
                -Dname=${name} -Dout=${out} -P ${script})
    target_sources(${target} PRIVATE ${out})
    set_source_files_properties(${out} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                  COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()

add_custom_target(programs)
add_custom_target(libraries)  # for C and for Python

# The program of the current folder: main.cpp and the folder's library.
function(skittish_program name library)
    add_executable(${name} main.cpp)
    target_link_libraries(${name} PRIVATE ${library} header_only_dependencies)
    # It only reads a command line, and that library is slow to optimise.
    target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>)
    add_dependencies(programs ${name})
    install(TARGETS ${name})
endfunction()
