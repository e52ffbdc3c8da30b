#pragma once

#include <QWidget>

class QCheckBox;
class QSpinBox;

namespace wmlab {

class Document;
class PlainTable;
class TextLabel;

/// What differs from the baseline: the totals, and each window's count and firing time before and after.
class ComparisonPanel : public QWidget {
    Q_OBJECT

public:
    explicit ComparisonPanel(Document& document);

protected:
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    class Model;

    void refresh();
    void showPage();
    QString totals() const;

    Document& m_document;
    Model* m_model;
    TextLabel* m_totals;
    QCheckBox* m_onlyChanged;
    PlainTable* m_view;
    QSpinBox* m_page;
};

} // namespace wmlab
