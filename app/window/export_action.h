#pragma once

#include <QAction>

namespace wmlab {

class Document;
class MessageBar;

/// Asks for a folder, and writes the scenario there as a Flink job. The window owns it.
class ExportAction : public QAction {
    Q_OBJECT

public:
    ExportAction(Document& document, MessageBar& messages, QWidget& window);

private:
    void chooseFolder();
    void exportInto(const QString& chosen);

    Document& m_document;
    MessageBar& m_messages;
    QWidget& m_window;
};

} // namespace wmlab
