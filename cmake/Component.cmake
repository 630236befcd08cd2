# Headers take most of the time to compile and to lint, so a target's files are read in batches.
function(gradus_batch target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12
        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
endfunction()

# One folder is one library, gradus_NAME. What it links is what it may include.
function(gradus_component name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;PUBLIC;PRIVATE")
    add_library(gradus_${name} STATIC ${ARG_SOURCES})
    target_include_directories(gradus_${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(gradus_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
    gradus_batch(gradus_${name})
endfunction()
