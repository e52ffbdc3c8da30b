wmlab_tests(USES wmlab_cli SOURCES
    ../core/random_scenario.cpp
    job_properties_test.cpp
    joins_test.cpp
    scripts_test.cpp
    sql_commands_test.cpp)
