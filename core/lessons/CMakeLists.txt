wmlab_library(wmlab_lessons USES wmlab_query)
