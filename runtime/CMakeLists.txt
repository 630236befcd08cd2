# The allocator hooks have an archive of their own, so that a program that tracks nothing never links them.
add_library(gradus_runtime STATIC
    access.c foreign.c footprint.c frames.c heap.c integer.c locals.c past.c report.c shadow.c stack.c walk.c)
add_library(gradus_hooks STATIC hooks/allocator.c hooks/contexts.c hooks/handlers.c hooks/mappings.c hooks/start.c)
add_dependencies(gradus_runtime gradus_hooks)

set(folder ${PROJECT_BINARY_DIR}/lib/gradus)
foreach(target gradus_runtime gradus_hooks)
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR} include)
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
    target_compile_options(${target} PRIVATE -O2 -fno-strict-aliasing -ftls-model=initial-exec)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 POSITION_INDEPENDENT_CODE ON ARCHIVE_OUTPUT_DIRECTORY ${folder})
endforeach()

foreach(header formula integer ownership report runtime stack)
    configure_file(include/gradus/${header}.h ${folder}/include/gradus/${header}.h COPYONLY)
endforeach()
