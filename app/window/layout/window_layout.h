#pragma once

#include <Qt>

#include <cstddef>
#include <map>

namespace wmlab {

struct Workspace;

enum class Dock { Settings, Sliders, Script, Results, Console, Lesson, LessonEditor };

/// Everything that the layout of the window depends on.
struct WindowMode {
    enum class Activity { Exploring, Lesson, Homework, EditingLesson };

    static WindowMode of(const Workspace& workspace, bool isPresenting);

    Activity activity = Activity::Exploring;
    bool isPresenting = false;
    /// A stream uses a Lua generator.
    bool hasScript = false;
    /// The lesson's page has a script, but does not point at it.
    bool lessonIgnoresScript = false;
    std::size_t streams = 1;
    std::size_t operators = 1;
};

/// Which parts of the window are shown.
struct WindowLayout {
    enum class DockState {
        /// Closed, and the user cannot open it.
        Unavailable,
        /// It starts closed or open. If the user changes that, the change lasts until the dock gets another state.
        Closed,
        Open,
        /// As the user last left it in this state.
        Remembered,
        OpenWhileSettingsAreClosed
    };

    bool operator==(const WindowLayout&) const = default;

    std::map<Dock, DockState> docks;
    Qt::DockWidgetArea scriptSide = Qt::RightDockWidgetArea;
    bool showsJobStrip = false;
    /// Whether the views draw what comes after the playhead.
    bool showsFuture = true;
    /// No menu bar, file buttons, tables or view options.
    bool isPlain = false;
    /// No Advice view and no report.
    bool hidesAnswers = false;
};

/// The one place that decides what the window shows.
WindowLayout layoutFor(const WindowMode& mode);

} // namespace wmlab
