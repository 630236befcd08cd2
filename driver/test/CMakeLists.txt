gradus_component(test
    SOURCES blame.cpp campaign.cpp counterexamples.cpp ending.cpp harness.cpp linkage.cpp replay.cpp rerun.cpp
            results.cpp runner.cpp test_command.cpp workbench.cpp
    PUBLIC gradus_driver
    PRIVATE gradus_frontend gradus_inputs gradus_instrument gradus_static nlohmann_json::nlohmann_json)
set_target_properties(gradus_test PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
# The time goes to the generator and to the program under test.
target_compile_options(gradus_test PRIVATE -O0)
# For `verify --counterexamples`.
target_link_libraries(gradus_driver PRIVATE gradus_test)

# For the programs that are tested.
add_library(gradus_test_server STATIC guard.c server.c)
target_include_directories(gradus_test_server PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(gradus_test_server PRIVATE _GNU_SOURCE)
set_target_properties(gradus_test_server PROPERTIES
    POSITION_INDEPENDENT_CODE ON ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/gradus)
add_dependencies(gradus_test gradus_test_server)
