#include "core/import/bytes/text.h"
#include "core/import/columns/chooser.h"
#include "core/import/columns/column_names.h"
#include "core/text/tr.h"

namespace wmlab {

const Chooser::Column* Chooser::columnOfTable(const QString& field) const {
    // A table's fields are those of the payload, though the dump may have one of the same name around it.
    if (const std::optional<Place>& payload = m_plan.payload) {
        const auto inPayload = std::ranges::find_if(m_survey.columns, [&](const Column& column) {
            return column.place.cell == payload->cell && column.place.path.size() > payload->path.size() &&
                   column.name.section(u'.', 1).compare(field, Qt::CaseInsensitive) == 0;
        });
        if (inPayload != m_survey.columns.end())
            return &*inPayload;
    }
    if (const Column* named = field.toUInt() == 0 ? m_survey.find(field) : nullptr)
        return named;
    const qsizetype place = m_options.table->fields.indexOf(field);
    return m_plan.format.layout == Layout::Delimited && m_plan.format.headerLine == 0 && place >= 0 &&
                   std::cmp_equal(m_survey.width, m_options.table->fields.size())
               ? &m_survey.columns[static_cast<std::size_t>(place)]
               : nullptr;
}

void Chooser::takeForTable() {
    if (!m_options.table)
        return;
    const TableColumns& table = *m_options.table;
    const auto needed = [&](Role role, const QString& field) {
        const Column* column = columnOfTable(field);
        if (column == nullptr)
            throw InputError({},
                             Tr::tr("The table %1 needs the column %2, and there is none. Choose one of %3 with %4.")
                                 .arg(table.name, text::quotedList({field}), allNames(), flagFor(role)));
        return column;
    };
    if (isOpen(Role::Ts) && table.byRecordTime && m_recordTime != nullptr)
        take(Role::Ts, {m_recordTime});
    else if (isOpen(Role::Ts) && !table.time.isEmpty())
        take(Role::Ts, partsOfTime(Role::Ts, *needed(Role::Ts, table.time)));
    Columns key;
    for (const QString& field : isOpen(Role::Key) ? table.keys : QStringList())
        key.push_back(needed(Role::Key, field));
    if (!key.empty())
        take(Role::Key, key);
    else if (isOpen(Role::Key))
        m_plan.chosen.key = kNoColumn;
    if (const Column* value = table.value.isEmpty() ? nullptr : columnOfTable(table.value);
        value != nullptr && isOpen(Role::Value) && holdsNumbers(*value))
        take(Role::Value, {value});
}

} // namespace wmlab
