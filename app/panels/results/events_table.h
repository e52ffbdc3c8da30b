#pragma once

#include "app/panels/results/paged_table.h"

namespace wmlab {

class Tasks;

/// The input or, if `droppedOnly`, only the dropped events. Records are edited and deleted here.
class EventsTable : public PagedTable {
    Q_OBJECT

public:
    EventsTable(Document& document, Tasks& tasks, bool droppedOnly);

protected:
    QStringList headings() const override;
    std::size_t rowCount() const override;
    QString text(std::size_t row, int column) const override;
    QColor colour(std::size_t row, const Theme& theme) const override;
    Item subjectOf(std::size_t row) const override { return {Item::Kind::Record, recordOf(row)}; }
    std::optional<std::size_t> rowOf(Item selection) const override;

private:
    std::size_t recordOf(std::size_t row) const { return m_droppedOnly ? run().history().late[row] : row; }

    bool m_droppedOnly;
};

} // namespace wmlab
