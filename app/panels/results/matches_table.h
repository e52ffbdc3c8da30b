#pragma once

#include "app/panels/results/paged_table.h"

namespace wmlab {

/// Each result of a join, in the order in which they were emitted.
class MatchesTable : public PagedTable {
    Q_OBJECT

public:
    explicit MatchesTable(Document& document) : PagedTable(document, "pairsTable", tr("Matches")) {}

protected:
    QStringList headings() const override;
    std::size_t rowCount() const override;
    QString text(std::size_t row, int column) const override;
    QColor colour(std::size_t row, const Theme& theme) const override;
    Item subjectOf(std::size_t row) const override { return {Item::Kind::Match, row}; }
    std::optional<std::size_t> rowOf(Item selection) const override;
};

} // namespace wmlab
