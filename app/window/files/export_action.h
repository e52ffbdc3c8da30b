#pragma once

#include <QAction>

namespace wmlab {

struct Scenario;
struct Workspace;

/// Asks for a folder, and writes the scenario there as a Flink job. The window owns it.
class ExportAction : public QAction {
    Q_OBJECT

public:
    ExportAction(Workspace& workspace, QWidget& window);

private:
    void chooseFolder();
    void askAboutData(const QString& chosen);
    void exportInto(const QString& chosen, const Scenario& scenario);

    Workspace& m_workspace;
    QWidget& m_window;
};

} // namespace wmlab
