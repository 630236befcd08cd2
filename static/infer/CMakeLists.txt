gradus_component(infer
    SOURCES abstraction.cpp annotate.cpp arithmetic.cpp constraints.cpp expressions.cpp footprint.cpp
        frames.cpp game.cpp guess.cpp infer.cpp line_index.cpp loop_shape.cpp needs.cpp patterns.cpp
        possibility.cpp prune.cpp regions.cpp settle.cpp spelling.cpp strike_out.cpp survey.cpp trial.cpp
        vocabulary.cpp weaver.cpp
    PUBLIC gradus_static
    PRIVATE gradus_pcsp)
