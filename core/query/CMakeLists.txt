wmlab_library(wmlab_query USES wmlab_import)
