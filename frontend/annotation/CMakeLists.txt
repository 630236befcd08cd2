gradus_component(annotation
    SOURCES agreement.cpp clause.cpp comment.cpp cursor.cpp definitions.cpp dependencies.cpp forms.cpp lexer.cpp
            literal.cpp outline.cpp parser.cpp reader.cpp spelling.cpp termination.cpp type_name.cpp
            typing.cpp
    PUBLIC gradus_ir)
