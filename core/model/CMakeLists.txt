wmlab_library(wmlab_model USES wmlab_base)
