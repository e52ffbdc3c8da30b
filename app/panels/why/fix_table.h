#pragma once

#include "app/widgets/text_label.h"
#include "core/analysis/diagnosis/problem_text.h"

#include <QWidget>

class QButtonGroup;
class QGridLayout;

namespace wmlab {

/// The job as it is and a few fixes side by side, of which one is picked. Those that do harm can only be read.
class FixTable : public QWidget {
    Q_OBJECT

public:
    FixTable();

    /// Keeps the pick while the fixes stay the same. With none to show, it hides.
    void present(const FixTableText& table);
    std::size_t picked() const;

signals:
    void pickedAnother();

private:
    /// Returns the row's number.
    int addRow(const FixText& row, TextLabel::Tone tone, const QString& tip = {});

    QButtonGroup* m_group;
    QWidget* m_rows = nullptr;
    QGridLayout* m_grid = nullptr;
    FixTableText m_shown;
};

} // namespace wmlab
