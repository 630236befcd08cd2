find_package(GTest REQUIRED)

# Tests spend their time in the components, so optimising their own code only slows the build.
add_compile_options(-O0)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*_test.cpp)
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE gradus_ir GTest::gmock GTest::gtest_main)
foreach(component annotation frontend static instrument driver)
    if(TARGET gradus_${component})
        target_link_libraries(unit_tests PRIVATE gradus_${component})
    endif()
endforeach()
add_test(NAME unit COMMAND unit_tests --gtest_brief=1)
