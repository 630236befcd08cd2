# The files of assets/ become strings of the program. The scripts are joined in this order.
function(read_assets variable)
    list(TRANSFORM ARGN PREPEND assets/)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    set(joined "")
    foreach(name ${ARGN})
        file(READ ${name} text)
        string(APPEND joined "${text}")
    endforeach()
    set(${variable} "${joined}" PARENT_SCOPE)
endfunction()

read_assets(style_sheet page.css)
read_assets(script data.js widgets.js table.js highlight.js details.js source.js views.js main.js)
configure_file(assets.cpp.in assets.cpp @ONLY)

gradus_component(page
    SOURCES claim_plots.cpp counts.cpp inventory.cpp listing.cpp page.cpp ranking.cpp report_command.cpp
            ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp
    PUBLIC gradus_driver
    PRIVATE gradus_instrument gradus_plot nlohmann_json::nlohmann_json)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/assets.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(gradus PRIVATE gradus_page)
