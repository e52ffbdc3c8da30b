wmlab_library(wmlab_widgets USES wmlab_document Qt6::Widgets Qt6::Svg SOURCES
    code_edit.cpp
    duration_edit.cpp
    duration_slider.cpp
    highlighter.cpp
    message_bar.cpp
    plain_table.cpp
    stale_veil.cpp
    style.cpp
    task_bar.cpp
    theme.cpp)
wmlab_resources(wmlab_widgets icons
    beside.svg
    fit.svg
    new.svg
    open.svg
    pause.svg
    pin.svg
    play.svg
    present.svg
    redo.svg
    save.svg
    step-back.svg
    step-forward.svg
    to-end.svg
    to-start.svg
    undo.svg
    wmlab.svg)
