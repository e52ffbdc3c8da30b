wmlab_library(wmlab_render USES wmlab_document wmlab_window Qt6::Widgets Qt6::Svg)
target_link_libraries(wmlab_render PRIVATE GIF::GIF)
wmlab_resources(wmlab_render handout
    page.css
    page.js)
