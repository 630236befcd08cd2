gradus_component(annotation
    SOURCES
        addresses.cpp agreement.cpp backslash_forms.cpp calls.cpp clause.cpp comment.cpp cursor.cpp
        definitions.cpp dependencies.cpp excerpts.cpp expectations.cpp ghost.cpp late_reads.cpp lexer.cpp
        literal.cpp outline.cpp parser.cpp passert.cpp reader.cpp spelling.cpp termination.cpp type_name.cpp
        typing.cpp
    PUBLIC gradus_ir)

# The headers take most of the time, so the files are compiled as one.
set_target_properties(gradus_annotation PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
