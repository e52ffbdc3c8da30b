#include "app/panels/why/fix_table.h"

#include "core/analysis/explain/explanations.h"

#include <QButtonGroup>
#include <QGridLayout>
#include <QRadioButton>

namespace wmlab {

FixTable::FixTable() : m_group(new QButtonGroup(this)) {
    setObjectName("fixes");
    setAccessibleName(tr("Fixes"));
    (new QVBoxLayout(this))->setContentsMargins(0, 2, 0, 2);
    connect(m_group, &QButtonGroup::idClicked, this, &FixTable::pickedAnother);
    hide();
}

std::size_t FixTable::picked() const {
    return static_cast<std::size_t>(std::max(m_group->checkedId(), 0));
}

void FixTable::present(const FixTableText& table) {
    setVisible(!table.fixes.empty() || !table.harmfulFixes.empty());
    if (table == m_shown)
        return;
    const bool hasSameFixes = std::ranges::equal(table.fixes, m_shown.fixes, {}, &FixText::label, &FixText::label);
    const std::size_t pick = hasSameFixes ? picked() : 0;
    m_shown = table;

    delete m_rows;
    m_rows = new QWidget;
    layout()->addWidget(m_rows);
    m_grid = new QGridLayout(m_rows);
    m_grid->setContentsMargins({});
    m_grid->setHorizontalSpacing(6);
    m_grid->setVerticalSpacing(2);
    m_grid->setColumnStretch(1, 1);
    const FixText headings{
        {}, table.headings.results.toLower(), table.headings.dropped.toLower(), table.headings.wait.toLower()};
    addRow(headings, TextLabel::Tone::Muted);
    addRow(table.unchanged, TextLabel::Tone::Plain);
    for (std::size_t index = 0; index < table.fixes.size(); ++index) {
        const FixText& fix = table.fixes[index];
        auto* button = new QRadioButton;
        button->setObjectName(QString("choice%1").arg(index));
        button->setAccessibleName(
            QString("%1: %2 %3, %4 %5, %6 %7")
                .arg(fix.label, headings.results, fix.results, headings.dropped, fix.dropped, headings.wait, fix.wait));
        button->setChecked(index == pick);
        m_group->addButton(button, static_cast<int>(index));
        m_grid->addWidget(button, addRow(fix, TextLabel::Tone::Plain), 0);
    }
    for (const FixText& fix : table.harmfulFixes)
        addRow(fix, TextLabel::Tone::Error, tr("This does more harm than good, so it is not offered."));
}

int FixTable::addRow(const FixText& row, TextLabel::Tone tone, const QString& tip) {
    const int number = m_grid->count() == 0 ? 0 : m_grid->rowCount();
    const QStringList texts{row.label, row.results, row.dropped, row.wait};
    for (int column = 0; column < texts.size(); ++column) {
        // Only the label wraps, and it must not widen the card.
        const bool isLabel = column == 0;
        auto* cell = new TextLabel(tone);
        m_grid->addWidget(cell, number, column + 1, isLabel ? Qt::Alignment() : Qt::AlignRight);
        cell->setWordWrap(isLabel);
        cell->setMinimumWidth(isLabel ? 1 : 0);
        cell->setToolTip(tip);
        cell->say(withUnitsBound(texts[column]));
    }
    return number;
}

} // namespace wmlab
