wmlab_library(wmlab_views USES wmlab_widgets)
