# find_package(Gradus) gives:
#
#   gradus_enable_checks(TARGET... [MODE gradual|dynamic|plain])
#       Verifies the C files of the targets as they are compiled, and builds in the checks that remain.
#       MODE defaults to the cache variable GRADUS_MODE.
#   Gradus::gradus
#       The program, for add_custom_target and add_test.
#   Gradus::runtime
#       What checked objects need, for a target that takes them by $<TARGET_OBJECTS>.

cmake_policy(VERSION 3.19...3.25)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    set(Gradus_FOUND FALSE)
    set(Gradus_NOT_FOUND_MESSAGE "Gradus builds only for x86-64 Linux")
    return()
endif()

set(GRADUS_MODE gradual CACHE STRING "What Gradus checks: gradual, dynamic or plain")
set_property(CACHE GRADUS_MODE PROPERTY STRINGS gradual dynamic plain)
option(GRADUS_PROFILE "Count how often each check runs" OFF)

if(NOT TARGET Gradus::gradus)
    # Through a link, as /lib is to /usr/lib, the way up would lead elsewhere.
    get_filename_component(_gradus_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
    get_filename_component(_gradus_prefix "${_gradus_prefix}/../../.." ABSOLUTE)
    set(_gradus_runtime "${_gradus_prefix}/lib/gradus")

    add_executable(Gradus::gradus IMPORTED GLOBAL)
    set_target_properties(Gradus::gradus PROPERTIES
        IMPORTED_LOCATION "${_gradus_prefix}/bin/gradus"
        GRADUS_INCLUDE_DIRECTORY "${_gradus_runtime}/include")

    # The shared run time is the one form that suits executables and libraries, however they are linked.
    add_library(Gradus::runtime INTERFACE IMPORTED GLOBAL)
    # CMake takes its own run path out on installing, so this one is spelled otherwise. It is no link option, since
    # older policies do not pass those through a static library.
    set_property(TARGET Gradus::runtime PROPERTY INTERFACE_LINK_LIBRARIES
        "${_gradus_runtime}/libgradus_module.a" "${_gradus_runtime}/libgradus_shared.so" atomic
        "-Xlinker \"-rpath=${_gradus_runtime}/.\"")
    unset(_gradus_prefix)
    unset(_gradus_runtime)
endif()

function(gradus_enable_checks)
    cmake_parse_arguments(PARSE_ARGV 0 ARG "" MODE "")
    if(NOT DEFINED ARG_MODE)
        set(ARG_MODE "${GRADUS_MODE}")
    endif()
    if(NOT ARG_MODE MATCHES "^(gradual|dynamic|plain)$")
        message(FATAL_ERROR "Gradus's mode is '${ARG_MODE}'; it must be gradual, dynamic or plain")
    endif()
    if(NOT ARG_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "gradus_enable_checks needs a target")
    endif()

    foreach(target IN LISTS ARG_UNPARSED_ARGUMENTS)
        if(NOT TARGET ${target})
            message(FATAL_ERROR "gradus_enable_checks: there is no target '${target}'")
        endif()
        get_target_property(aliased ${target} ALIASED_TARGET)
        if(aliased)
            set(target ${aliased})
        endif()
        get_target_property(type ${target} TYPE)
        get_target_property(is_imported ${target} IMPORTED)
        if(is_imported OR type MATCHES "^(INTERFACE_LIBRARY|UTILITY)$")
            message(FATAL_ERROR "gradus_enable_checks: '${target}' compiles nothing")
        endif()

        # At the very end, so that no later launcher turns the checks off, and the last mode counts.
        get_target_property(earlier_mode ${target} GRADUS_MODE)
        set_property(TARGET ${target} PROPERTY GRADUS_MODE ${ARG_MODE})
        if(NOT earlier_mode)
            cmake_language(EVAL CODE
                "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]] CALL _gradus_check_target [[${target}]])")
        endif()
    endforeach()
endfunction()

function(_gradus_check_target target)
    get_target_property(program Gradus::gradus IMPORTED_LOCATION)
    get_target_property(headers Gradus::gradus GRADUS_INCLUDE_DIRECTORY)
    get_target_property(mode ${target} GRADUS_MODE)
    get_target_property(type ${target} TYPE)
    get_target_property(sources ${target} SOURCES)
    target_include_directories(${target} SYSTEM PRIVATE "${headers}")
    if(mode STREQUAL "plain")
        return()
    endif()
    if(NOT sources MATCHES "\\.c($|[;>,])")
        message(WARNING "gradus_enable_checks: '${target}' has no C file of its own to check")
    endif()

    set(counts 0)
    if(GRADUS_PROFILE)
        set(counts 1)
    endif()
    set_property(TARGET ${target} PROPERTY C_COMPILER_LAUNCHER
        env GRADUS_MODE=${mode} GRADUS_PROFILE=${counts} "${program}-cc" --instead-of)
    # Make does not see a change of launcher, but it does see one of flags.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:C>:-UGRADUS_${mode}_${counts}>)
    # target_link_libraries would have to be of the same form as the project's own calls.
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES Gradus::runtime)
    if(type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
        set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES $<LINK_ONLY:Gradus::runtime>)
    endif()
endfunction()
