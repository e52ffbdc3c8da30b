wmlab_library(wmlab_analysis USES wmlab_export wmlab_query SOURCES
    advice.cpp
    assumptions.cpp
    backlog_findings.cpp
    bug_findings.cpp
    choice_text.cpp
    clock_findings.cpp
    clocks.cpp
    comparison.cpp
    delay_model.cpp
    drop_findings.cpp
    explanations.cpp
    finding_text.cpp
    findings.cpp
    firing_events.cpp
    firing_events_text.cpp
    fixes.cpp
    inputs.cpp
    join_explanations.cpp
    join_findings.cpp
    late_marker.cpp
    lateness.cpp
    lateness_text.cpp
    remedies.cpp
    report.cpp
    report_formats.cpp
    restart_findings.cpp
    schedule_text.cpp
    search.cpp
    setting_changes.cpp
    stall.cpp
    step_explanations.cpp
    survey.cpp
    trials.cpp
    verdict.cpp
    waiting.cpp)
# The engine has members named like Qt's keyword macros.
target_compile_definitions(wmlab_analysis PRIVATE QT_NO_KEYWORDS)
