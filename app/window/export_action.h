#pragma once

#include <QAction>

namespace wmlab {

struct Workspace;

/// Asks for a folder, and writes the scenario there as a Flink job. The window owns it.
class ExportAction : public QAction {
    Q_OBJECT

public:
    ExportAction(Workspace& workspace, QWidget& window);

private:
    void chooseFolder();
    void exportInto(const QString& chosen);

    Workspace& m_workspace;
    QWidget& m_window;
};

} // namespace wmlab
