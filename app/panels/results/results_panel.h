#pragma once

#include <QWidget>

class QTabWidget;

namespace wmlab {

class Document;
class Tasks;

/// The column beside the views: the counts, the explanations, and the tables and problems.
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

private:
    QTabWidget* m_tables;
};

} // namespace wmlab
