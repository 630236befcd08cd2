find_package(GTest REQUIRED)

# Tests spend their time in the components, so optimising their own code only slows the build.
add_compile_options(-O0)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*_test.cpp)
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE gradus_ir GTest::gmock GTest::gtest_main)
foreach(component annotation command_line driver expectation frontend heyvl_reader infer inputs instrument
        interpreter lattice pbt pcsp prob runtime static)
    target_link_libraries(unit_tests PRIVATE gradus_${component})
endforeach()
gradus_batch(unit_tests)
add_test(NAME unit COMMAND unit_tests --gtest_brief=1)
add_test(NAME planted_faults COMMAND ${PROJECT_SOURCE_DIR}/bench/planted.py --only check)
add_test(NAME language_server COMMAND python3 -m unittest WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/lsp)
set_tests_properties(language_server PROPERTIES ENVIRONMENT GRADUS_PROGRAM=$<TARGET_FILE:gradus>)

# scripts/fuzz-annotations builds this in a tree of its own, where everything is instrumented.
add_executable(annotation_fuzzer EXCLUDE_FROM_ALL fuzz/annotation_fuzzer.cpp)
target_link_libraries(annotation_fuzzer PRIVATE gradus_annotation -fsanitize=fuzzer)

find_package(nlohmann_json REQUIRED)

# These run the real program: on the case files, and as a user would on the command line.
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*_test.cpp)
add_executable(end_to_end_tests
    case_runner.cpp case_runner_expectation.cpp case_runner_interpreter.cpp support/sandbox.cpp ${cli_sources})
target_link_libraries(end_to_end_tests PRIVATE
    gradus_frontend gradus_interpreter GTest::gmock nlohmann_json::nlohmann_json)
target_compile_definitions(end_to_end_tests PRIVATE
    GRADUS_PROGRAM="$<TARGET_FILE:gradus>"
    GRADUS_CLANG="${GRADUS_CLANG}"
    GRADUS_BUILD_DIR="${PROJECT_BINARY_DIR}"
    GRADUS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
gradus_batch(end_to_end_tests)
add_dependencies(end_to_end_tests gradus)

# Enough shards to keep the cores busy to the end.
set(shards 16)
foreach(number RANGE 1 ${shards})
    math(EXPR index "${number} - 1")
    add_test(NAME end_to_end_${number} COMMAND end_to_end_tests --gtest_brief=1)
    set_tests_properties(end_to_end_${number} PROPERTIES
        ENVIRONMENT "GTEST_TOTAL_SHARDS=${shards};GTEST_SHARD_INDEX=${index}"
        TIMEOUT 600)
endforeach()
