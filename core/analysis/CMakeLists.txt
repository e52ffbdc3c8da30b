wmlab_library(wmlab_analysis USES wmlab_export wmlab_query)
# The engine has members named like Qt's keyword macros.
target_compile_definitions(wmlab_analysis PRIVATE QT_NO_KEYWORDS)
