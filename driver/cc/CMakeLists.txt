gradus_component(cc
    SOURCES cc_command.cpp checked_job.cpp launcher.cpp link_flags.cpp run_job.cpp
    PUBLIC gradus_driver
    PRIVATE gradus_frontend gradus_instrument)
target_link_libraries(gradus PRIVATE gradus_cc)

# One program has both names, which saves a link.
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
file(CREATE_LINK gradus ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/gradus-cc SYMBOLIC)
