#pragma once

#include <QWidget>

namespace wmlab {

class Document;
class MessageBar;

/// The column beside the views: the counts, and the tables.
class ResultsPanel : public QWidget {
    Q_OBJECT

public:
    ResultsPanel(Document& document, MessageBar& messages);

    QSize sizeHint() const override;
};

} // namespace wmlab
