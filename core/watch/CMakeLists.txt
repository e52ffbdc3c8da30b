wmlab_library(wmlab_watch USES wmlab_import Qt6::Network)
