#pragma once

#include "app/document/live/live_request.h"

#include <QObject>

namespace wmlab {

class LiveSession;
class MainWindow;
struct Workspace;

/// The Live menu, and the bar that shows while the document has a live source.
class LiveActions : public QObject {
    Q_OBJECT

public:
    /// Adds both to the window, which owns this.
    LiveActions(Workspace& workspace, MainWindow& window);

private:
    void start(LiveRequest request);
    void askForColumns();
    void askForEndpoint(LiveRequest::Kind kind, const QString& typed, const QString& problem);
    void askForFile();

    Workspace& m_workspace;
    LiveSession& m_session;
    MainWindow& m_window;
    /// For the sources that this menu starts.
    ReadOptions m_reading;
};

} // namespace wmlab
