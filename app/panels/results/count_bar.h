#pragma once

#include <QWidget>

namespace wmlab {

class Document;

/// Four large counts at the playhead: events, results, open windows and dropped events.
class CountBar : public QWidget {
    Q_OBJECT

public:
    explicit CountBar(Document& document);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// Each count with its word and its colour.
    QList<std::tuple<QString, QString, QColor>> counts() const;
    void refresh();

    Document& m_document;
};

} // namespace wmlab
