wmlab_library(wmlab_views USES wmlab_widgets SOURCES
    advice/advice_view.cpp
    animated_view.cpp
    code/code_view.cpp
    dataflow.cpp
    dataflow_layout.cpp
    hit_map.cpp
    label_placer.cpp
    marks.cpp
    number_line.cpp
    picture.cpp
    plot_view.cpp
    ticks.cpp
    time_plot/comparison_painter.cpp
    time_plot/event_sampler.cpp
    time_plot/events_painter.cpp
    time_plot/fit.cpp
    time_plot/frame.cpp
    time_plot/lanes_painter.cpp
    time_plot/legend.cpp
    time_plot/scene.cpp
    time_plot/time_plot.cpp
    time_plot/time_plot_input.cpp
    time_plot/viewport.cpp
    time_plot/watermarks_painter.cpp
    time_plot/windows_painter.cpp
    view.cpp)
target_link_libraries(wmlab_views PRIVATE QCustomPlotQt6::QCustomPlotQt6)
