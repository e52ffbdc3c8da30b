#include "app/panels/why/choice_table.h"

#include "app/widgets/text_label.h"
#include "core/analysis/explain/explanations.h"

#include <QButtonGroup>
#include <QGridLayout>
#include <QRadioButton>

namespace wmlab {

ChoiceTable::ChoiceTable() : m_group(new QButtonGroup(this)) {
    setObjectName("choices");
    setAccessibleName(tr("Choices"));
    (new QVBoxLayout(this))->setContentsMargins(0, 2, 0, 2);
    connect(m_group, &QButtonGroup::idClicked, this, &ChoiceTable::pickedAnother);
    hide();
}

std::size_t ChoiceTable::picked() const {
    return static_cast<std::size_t>(std::max(m_group->checkedId(), 0));
}

void ChoiceTable::present(const Rows& rows) {
    const ChoiceText& headings = rows.headings;
    std::vector<ChoiceText> all{{{}, headings.results.toLower(), headings.dropped.toLower(), headings.wait.toLower()},
                                rows.asItIs};
    const auto firstChoice = static_cast<int>(all.size());
    all.insert(all.end(), rows.choices.begin(), rows.choices.end());
    const auto firstRejected = static_cast<int>(all.size());
    all.insert(all.end(), rows.rejected.begin(), rows.rejected.end());
    setVisible(std::ssize(all) > firstChoice);
    QStringList labels{QString::number(firstRejected)};
    QStringList figures;
    for (const ChoiceText& row : all) {
        labels << row.label;
        figures << row.results << row.dropped << row.wait;
    }
    if (labels == m_labels && figures == m_figures)
        return;
    const int pick = labels == m_labels ? static_cast<int>(picked()) : 0;
    m_labels = labels;
    m_figures = figures;

    delete m_grid;
    m_grid = new QWidget;
    layout()->addWidget(m_grid);
    auto* grid = new QGridLayout(m_grid);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(6);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(1, 1);
    for (int index = 0; const ChoiceText& row : all) {
        const bool doesHarm = index >= firstRejected;
        const auto tone = doesHarm     ? TextLabel::Tone::Error
                          : index == 0 ? TextLabel::Tone::Muted
                                       : TextLabel::Tone::Plain;
        for (int column = 1; const QString& text : {row.label, row.results, row.dropped, row.wait}) {
            auto* cell = new TextLabel(tone);
            grid->addWidget(cell, index, column, column == 1 ? Qt::Alignment() : Qt::AlignRight);
            // Only the label wraps, and it must not widen the card.
            cell->setWordWrap(column == 1);
            cell->setMinimumWidth(column++ == 1 ? 1 : 0);
            cell->setToolTip(doesHarm ? tr("This does more harm than good, so it is not offered.") : QString());
            cell->say(withUnitsBound(text));
        }
        if (index >= firstChoice && !doesHarm) {
            auto* button = new QRadioButton;
            button->setObjectName(QString("choice%1").arg(index - firstChoice));
            button->setAccessibleName(
                QString("%1: %2 %3, %4 %5, %6 %7")
                    .arg(row.label, all[0].results, row.results, all[0].dropped, row.dropped, all[0].wait, row.wait));
            button->setChecked(index - firstChoice == pick);
            m_group->addButton(button, index - firstChoice);
            grid->addWidget(button, index, 0);
        }
        ++index;
    }
}

} // namespace wmlab
