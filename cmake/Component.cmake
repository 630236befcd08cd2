# One folder is one library, gradus_NAME. What it links is what it may include.
function(gradus_component name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;PUBLIC;PRIVATE")
    add_library(gradus_${name} STATIC ${ARG_SOURCES})
    target_include_directories(gradus_${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(gradus_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()
