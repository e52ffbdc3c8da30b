wmlab_library(wmlab_document USES wmlab_analysis wmlab_lessons wmlab_watch Qt6::Gui Qt6::Network)
set_source_files_properties(live/sources/reset_detector.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")
