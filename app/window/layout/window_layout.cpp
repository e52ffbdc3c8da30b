#include "app/window/layout/window_layout.h"

#include "app/document/workspace.h"

namespace wmlab {
namespace {

using Activity = WindowMode::Activity;
using DockState = WindowLayout::DockState;

bool usesScript(const Settings& settings) {
    return std::ranges::any_of(settings.streams,
                               [](const Stream& stream) { return stream.strategy.kind == StrategyKind::Script; });
}

WindowLayout usualLayout(const WindowMode& mode) {
    return {.docks = {{Dock::Settings, DockState::Remembered},
                      {Dock::Sliders, DockState::OpenWhileSettingsAreClosed},
                      {Dock::Script, mode.hasScript ? DockState::Open : DockState::Unavailable},
                      {Dock::Results, DockState::Remembered},
                      {Dock::Console, DockState::Remembered},
                      {Dock::Lesson, DockState::Unavailable},
                      {Dock::LessonEditor, DockState::Unavailable}},
            .showsJobStrip = mode.streams > 1 || mode.operators > 1};
}

void replaceResultsBy(WindowLayout& layout, Dock dock) {
    layout.docks[dock] = DockState::Open;
    layout.docks[Dock::Results] = DockState::Closed;
    // The script editor does not fit in one column with a lesson.
    layout.scriptSide = Qt::LeftDockWidgetArea;
}

void adaptToLesson(WindowLayout& layout, const WindowMode& mode) {
    replaceResultsBy(layout, Dock::Lesson);
    // Any step may lead up to a prediction.
    layout.showsFuture = false;
    if (mode.hasScript && mode.lessonIgnoresScript)
        layout.docks[Dock::Script] = DockState::Closed;
}

/// The problems, the advice and the report would each give away the solution of a task.
void adaptToHomework(WindowLayout& layout, const WindowMode& mode) {
    adaptToLesson(layout, mode);
    layout.docks[Dock::Results] = DockState::Unavailable;
    layout.hidesAnswers = true;
}

void adaptToPresenting(WindowLayout& layout, const WindowMode& mode) {
    layout.docks[Dock::Settings] = DockState::Closed;
    layout.showsFuture = false;
    layout.isPlain = true;
    // The plot already shows the streams.
    layout.showsJobStrip = mode.operators > 1;
}

} // namespace

WindowMode WindowMode::of(const Workspace& workspace, bool isPresenting) {
    const Settings& simulated = workspace.document.run()->settings();
    WindowMode mode{.isPresenting = isPresenting,
                    .hasScript = usesScript(workspace.document.settings()),
                    .streams = simulated.streams.size(),
                    .operators = simulated.stages.size()};
    if (const LessonPlayer& player = workspace.lessons; player.isOpen()) {
        mode.activity = player.isHomework() ? Activity::Homework : Activity::Lesson;
        mode.lessonIgnoresScript = usesScript(player.page().scenario.settings) && player.page().control != "script";
    } else if (workspace.draft.isOpen()) {
        mode.activity = Activity::EditingLesson;
    }
    return mode;
}

WindowLayout layoutFor(const WindowMode& mode) {
    WindowLayout layout = usualLayout(mode);
    switch (mode.activity) {
    case Activity::Exploring: break;
    case Activity::Lesson: adaptToLesson(layout, mode); break;
    case Activity::Homework: adaptToHomework(layout, mode); break;
    case Activity::EditingLesson: replaceResultsBy(layout, Dock::LessonEditor); break;
    }
    if (mode.isPresenting)
        adaptToPresenting(layout, mode);
    return layout;
}

} // namespace wmlab
