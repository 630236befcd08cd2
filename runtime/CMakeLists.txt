set(folder ${PROJECT_BINARY_DIR}/lib/gradus)

# Sources are compiled once, in parts, and each library is some of the parts.
function(runtime_part name)
    add_library(runtime_${name} OBJECT ${ARGN})
    target_include_directories(runtime_${name} PUBLIC ${PROJECT_SOURCE_DIR} include)
    target_compile_definitions(runtime_${name} PRIVATE _GNU_SOURCE)
    target_compile_options(runtime_${name} PRIVATE -O2 -fno-strict-aliasing -ftls-model=initial-exec)
    set_target_properties(runtime_${name} PROPERTIES C_STANDARD 11 POSITION_INDEPENDENT_CODE ON)
    set(${name} $<TARGET_OBJECTS:runtime_${name}> PARENT_SCOPE)
endfunction()

runtime_part(core
    access.c explain.c footprint.c foreign.c frames.c heap.c integer.c locals.c marks.c past.c report.c shadow.c
    stack.c trail.c walk.c
    library/demand.c library/input.c library/output.c library/strings.c library/vectors.c library/wide.c)
runtime_part(hooks
    hooks/allocator.c hooks/allocator_calls.c hooks/contexts.c hooks/handlers.c hooks/install.c hooks/mappings.c
    hooks/start.c hooks/symbols.c)
runtime_part(tests module/recheck.c module/tests.c)
runtime_part(glue module/frame_flags.c module/globals.c)
runtime_part(random random.c)
runtime_part(profile module/profile.c)
runtime_part(in_executable hooks/in_executable.c)
runtime_part(in_library hooks/in_library.c)

# For a whole program that tracks nothing.
add_library(gradus_runtime STATIC ${core} ${tests} ${random} ${profile})
target_include_directories(gradus_runtime PUBLIC ${PROJECT_SOURCE_DIR} include)

# For an executable. It is one object, so that the libraries of the process find all of it there, or none.
set(whole ${core} ${hooks} ${tests} ${glue} ${in_executable})
add_custom_command(OUTPUT gradus.o COMMAND ${CMAKE_C_COMPILER} -r -o gradus.o ${whole} DEPENDS ${whole}
    COMMAND_EXPAND_LISTS VERBATIM)
add_library(gradus_whole STATIC gradus.o ${random} ${profile})
set_target_properties(gradus_whole PROPERTIES OUTPUT_NAME gradus LINKER_LANGUAGE C)

# For a shared library, which links both.
add_library(gradus_module STATIC ${tests} ${glue} ${random} ${profile})
add_library(gradus_shared SHARED ${core} ${hooks} ${tests} ${in_library})
target_link_options(gradus_shared PRIVATE
    LINKER:-z,initfirst,-z,nodelete,-z,now,-Bsymbolic-functions
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/shared.map)

set_target_properties(gradus_runtime gradus_whole gradus_module gradus_shared PROPERTIES
    ARCHIVE_OUTPUT_DIRECTORY ${folder} LIBRARY_OUTPUT_DIRECTORY ${folder})
add_dependencies(gradus_runtime gradus_whole gradus_module gradus_shared)

configure_file(exports.list ${folder}/exports.list COPYONLY)
foreach(header allocation closed formula frame_flags integer library marks ownership profile random report runtime stack tags)
    configure_file(include/gradus/${header}.h ${folder}/include/gradus/${header}.h COPYONLY)
endforeach()

# library/conversion.h, by which the front end reads a format just as the run time does.
add_library(gradus_conversions INTERFACE)
