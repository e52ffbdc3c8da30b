wmlab_library(wmlab_cli USES wmlab_window SOURCES
    advise_command.cpp
    check_command.cpp
    command.cpp
    command_line.cpp
    explain_command.cpp
    export_command.cpp
    flags.cpp
    help.cpp
    lesson_commands.cpp
    reading_flags.cpp
    render_command.cpp
    run_command.cpp
    setting_table.cpp
    watch_command.cpp
    window_command.cpp)
