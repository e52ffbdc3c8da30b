#pragma once

#include "app/document/live/live_request.h"

#include <QObject>

namespace wmlab {

class LiveSession;
class MainWindow;
struct Workspace;

/// Shows the dialog for Kafka, and imports what is chosen there. `adjust` is as in InputSource.
void askForTopics(MainWindow& window, const QStringList& suggested = {},
                  const std::function<void(Scenario&)>& adjust = {});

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
