find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
gradus_component(command_line SOURCES ${sources} PUBLIC gradus_driver PRIVATE CLI11::CLI11)
# CLI11 takes far longer to read than all of these files.
set_target_properties(gradus_command_line PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(gradus PRIVATE gradus_command_line)
