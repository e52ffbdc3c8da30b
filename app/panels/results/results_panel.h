#pragma once

#include <QWidget>

namespace wmlab {

class Document;
class Tasks;

/// The column beside the views: the counts, the explanations, and the tables and findings.
class ResultsPanel : public QWidget {
    Q_OBJECT

public:
    ResultsPanel(Document& document, Tasks& tasks);

    /// Hides the tables, for presenting.
    void setPlain(bool plain);
    QSize sizeHint() const override;

signals:
    /// The user asked to see a place in the plot.
    void plotRequested();
    void reportRequested();
};

} // namespace wmlab
