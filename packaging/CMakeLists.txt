# The program finds its run time from its own place, so the build tree and every prefix have one layout.

include(CMakePackageConfigHelpers)
set(package_folder ${PROJECT_BINARY_DIR}/lib/cmake/Gradus)
configure_file(GradusConfig.cmake ${package_folder}/GradusConfig.cmake COPYONLY)
write_basic_package_version_file(${package_folder}/GradusConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS gradus DESTINATION bin)
install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/gradus-cc DESTINATION bin)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/gradus ${PROJECT_BINARY_DIR}/lib/cmake DESTINATION lib)
install(FILES ${PROJECT_SOURCE_DIR}/runtime/include/gradus/random.h DESTINATION include/gradus)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/corpus DESTINATION share/gradus)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION share/doc/gradus)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/gradus)

function(install_link path target)
    cmake_path(GET path FILENAME name)
    cmake_path(GET path PARENT_PATH folder)
    file(CREATE_LINK ${target} ${CMAKE_CURRENT_BINARY_DIR}/${name} SYMBOLIC)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION ${folder})
endfunction()

# What the program prints when it is given `option`.
function(install_output path option)
    cmake_path(GET path FILENAME name)
    cmake_path(GET path PARENT_PATH folder)
    install(CODE "execute_process(COMMAND [[$<TARGET_FILE:gradus>]] ${option}
        OUTPUT_FILE [[${CMAKE_CURRENT_BINARY_DIR}/${name}]] COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION ${folder})
endfunction()

install_link(share/doc/gradus/corpus ../../gradus/corpus)
install_link(share/gradus/docs ../doc/gradus/docs)
install_output(share/man/man1/gradus.1 --manual)
install_link(share/man/man1/gradus-cc.1 gradus.1)
install_output(share/bash-completion/completions/gradus --completion=bash)
install_output(share/zsh/vendor-completions/_gradus --completion=zsh)
install_output(share/fish/vendor_completions.d/gradus.fish --completion=fish)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME gradus)
set(CPACK_PACKAGE_CONTACT "The Gradus project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "gradual verifier for C")
set(CPACK_PACKAGE_DESCRIPTION "Gradus proves what it can of a C program's contracts, however partial,
and builds a native program that checks the rest.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
# Clang brings the linker, the C library's headers and libatomic.
set(CPACK_DEBIAN_PACKAGE_DEPENDS clang-19)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
