#pragma once

#include "app/panels/results/paged_table.h"

namespace wmlab {

/// Each keyed window or timer, in the order in which they opened.
class WindowsTable : public PagedTable {
    Q_OBJECT

public:
    explicit WindowsTable(Document& document) : PagedTable(document, "windowsTable", tr("Windows")) {}

protected:
    QStringList headings() const override;
    std::size_t rowCount() const override;
    QString text(std::size_t row, int column) const override;
    QColor colour(std::size_t row, const Theme& theme) const override;
    Item subjectOf(std::size_t row) const override { return {Item::Kind::Window, row}; }
    std::optional<std::size_t> rowOf(Item selection) const override;
};

} // namespace wmlab
