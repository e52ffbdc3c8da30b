#pragma once

#include "core/analysis/diagnosis/finding_text.h"

#include <QWidget>

class QButtonGroup;

namespace wmlab {

/// The job as it is and a few choices side by side, of which one is picked. Those that do harm can only be read.
class ChoiceTable : public QWidget {
    Q_OBJECT

public:
    struct Rows {
        ChoiceText headings;
        ChoiceText asItIs;
        std::vector<ChoiceText> choices;
        std::vector<ChoiceText> rejected;
    };

    ChoiceTable();

    /// Keeps the pick while the choices stay the same. With none to show, it hides.
    void present(const Rows& rows);
    std::size_t picked() const;

signals:
    void pickedAnother();

private:
    QButtonGroup* m_group;
    QWidget* m_grid = nullptr;
    QStringList m_labels;
    QStringList m_figures;
};

} // namespace wmlab
