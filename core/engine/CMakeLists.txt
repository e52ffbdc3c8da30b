wmlab_library(wmlab_engine USES wmlab_model)
target_include_directories(wmlab_engine SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
target_link_libraries(wmlab_engine PRIVATE ${LUA_LIBRARIES})

# The engine has no Qt, and so no resources: the sandbox is compiled in as a string.
file(READ sources/sandbox.lua sandbox)
file(CONFIGURE OUTPUT sandbox_lua.inc @ONLY CONTENT "R\"lua(@sandbox@)lua\"\n")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS sources/sandbox.lua)
target_include_directories(wmlab_engine PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
