gradus_component(lsp
    SOURCES check.cpp checker.cpp client.cpp code_actions.cpp dependencies.cpp documents.cpp flags.cpp
        frames.cpp header_context.cpp hover.cpp muting.cpp presentation.cpp previews.cpp reading.cpp
        requests.cpp server.cpp session_cache.cpp settings.cpp stamps.cpp text.cpp worker.cpp
    PUBLIC gradus_driver
    PRIVATE gradus_frontend gradus_inspect nlohmann_json::nlohmann_json ${XXHASH_LIBRARY})
set_target_properties(gradus_lsp PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(gradus_lsp PRIVATE GRADUS_VERSION="${PROJECT_VERSION}")
target_link_libraries(gradus PRIVATE gradus_lsp)
