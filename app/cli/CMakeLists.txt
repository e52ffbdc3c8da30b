wmlab_library(wmlab_cli USES wmlab_window)
