find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test-support STATIC ${support})
target_link_libraries(test-support PUBLIC brain-daemon figure server GTest::gmock GTest::gtest_main)
target_compile_definitions(test-support PRIVATE SKITTISH_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
skittish_compile_by_folder(test-support)
# Tests run once, so a quick build counts for more than quick code. A fuzzer runs a million times.
target_compile_options(test-support PUBLIC $<$<NOT:$<BOOL:${SKITTISH_FUZZ}>>:-O0> -Wno-conversion)

# One program for the tests in some folders.
function(skittish_tests label)
    list(TRANSFORM ARGN APPEND /*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    add_executable(${label}-tests ${sources})
    target_link_libraries(${label}-tests PRIVATE test-support)
    skittish_compile_by_folder(${label}-tests)
    gtest_discover_tests(${label}-tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${label} TIMEOUT 600)
endfunction()

skittish_tests(core common brain environment body world world/modules figure server api)
target_link_libraries(core-tests PRIVATE c-interface PkgConfig::stb)

# The part of core-tests that scripts/test-arm builds.
file(GLOB golden CONFIGURE_DEPENDS world/golden*_test.cpp)
add_executable(golden-tests EXCLUDE_FROM_ALL common/simd_test.cpp ${golden})
target_link_libraries(golden-tests PRIVATE test-support)

# The part that scripts/test runs under ThreadSanitizer.
add_executable(race-tests EXCLUDE_FROM_ALL world/state_test.cpp world/storage_test.cpp api/c_test.cpp)
target_link_libraries(race-tests PRIVATE c-interface test-support)

add_library(fuzz-targets STATIC fuzz/targets.cpp fuzz/datagram.cpp fuzz/recording.cpp
                                fuzz/skeleton.cpp fuzz/tracks.cpp fuzz/xml.cpp)
target_link_libraries(fuzz-targets PUBLIC lab test-support)
skittish_compile_by_folder(fuzz-targets)
if(SKITTISH_FUZZ)
    add_executable(skittish-fuzz fuzz/main.cpp)
    target_link_libraries(skittish-fuzz PRIVATE -fsanitize=fuzzer fuzz-targets)
endif()

skittish_tests(program cli lab)
target_sources(program-tests PRIVATE fuzz/replay_test.cpp)
target_link_libraries(program-tests PRIVATE fuzz-targets study nlohmann_json::nlohmann_json)
add_dependencies(program-tests programs)

skittish_tests(study lab/study)
target_link_libraries(study-tests PRIVATE study)

# Debian's own Python is the one that has SciPy, Selenium and GDAL. ctest cannot see what pytest skips, so
# each suite leaves a report for scripts/test.
function(skittish_pytest name label file)
    add_test(NAME ${name} COMMAND /usr/bin/python3 -B -m pytest -q -p no:cacheprovider
             --junitxml=${PROJECT_BINARY_DIR}/reports/${name}.xml ${CMAKE_CURRENT_SOURCE_DIR}/${file})
    set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 600 ENVIRONMENT "${ARGN}")
endfunction()

add_executable(skipping-test skips/skipping_test.cpp)
target_link_libraries(skipping-test PRIVATE GTest::gtest_main)
skittish_pytest(skips program skips/test_report.py SKIPPING_TEST=$<TARGET_FILE:skipping-test>)

foreach(suite reading real runs writing)
    skittish_pytest(maps-${suite} program maps/test_${suite}.py SKITTISH=$<TARGET_FILE:skittish>)
endforeach()
skittish_pytest(report-page program lab/report/test_report_page.py SKITTISH=$<TARGET_FILE:skittish>)
foreach(suite contents controls)
    skittish_pytest(replay-${suite} program lab/replay/test_${suite}.py SKITTISH=$<TARGET_FILE:skittish>)
endforeach()

# The page's tests film their clips.
set(study_suites findings server statistics touch)
if(TARGET viewer)
    list(APPEND study_suites page)
endif()
foreach(suite ${study_suites})
    skittish_pytest(study-${suite} study lab/study/test_${suite}.py SKITTISH=$<TARGET_FILE:skittish>)
endforeach()

if(TARGET viewer)
    skittish_tests(viewer viewer)
    target_link_libraries(viewer-tests PRIVATE viewer nlohmann_json::nlohmann_json)
    add_dependencies(viewer-tests programs)
endif()
