wmlab_library(wmlab_panels USES wmlab_views)
wmlab_resources(wmlab_panels generators
    marks-idle.lua
    never-updates.lua
    periodic.lua
    punctuated.lua
    wall-clock.lua
    wraps-around.lua)
