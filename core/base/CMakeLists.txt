wmlab_library(wmlab_base USES Threads::Threads)
