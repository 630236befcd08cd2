gradus_component(plot SOURCES plot.cpp PRIVATE fmt::fmt)
