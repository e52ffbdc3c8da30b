#include "core/import/bytes/text.h"
#include "core/import/columns/chooser.h"
#include "core/import/columns/column_names.h"
#include "core/text/tr.h"

namespace wmlab {

const ColumnChooser::Column* ColumnChooser::columnInPayload(const QString& field) const {
    const std::optional<CellPath>& payload = m_plan.payload;
    const auto found = std::ranges::find_if(m_survey.columns, [&](const Column& column) {
        return payload && column.place.cell == payload->cell && column.place.path.size() > payload->path.size() &&
               column.name.section(u'.', 1).compare(field, Qt::CaseInsensitive) == 0;
    });
    return found != m_survey.columns.end() ? &*found : nullptr;
}

const ColumnChooser::Column* ColumnChooser::columnOfTable(const QString& field) const {
    const QStringList& physical = m_options.table->fields;
    const bool isPhysical = physical.contains(field, Qt::CaseInsensitive) ||
                            physical.contains(field.section(u'.', 0, 0), Qt::CaseInsensitive);
    // A dump has fields such as `ts` and `key` around the payload. Only a METADATA column may come from those.
    if (m_plan.tool != KafkaTool::None && isPhysical)
        return columnInPayload(field);
    if (const Column* named = field.toUInt() == 0 ? m_survey.find(field) : nullptr)
        return named;
    if (const Column* inPayload = columnInPayload(field))
        return inPayload;
    const bool hasNoHeader = m_plan.format.layout == Layout::Delimited && m_plan.format.headerLine == 0;
    if (hasNoHeader && physical.contains(field) && std::cmp_equal(m_survey.width, physical.size()))
        return &m_survey.columns[static_cast<std::size_t>(physical.indexOf(field))];
    return nullptr;
}

const ColumnChooser::Column& ColumnChooser::requiredColumn(Role role, const QString& field) const {
    if (const Column* column = columnOfTable(field))
        return *column;
    const QString sentence =
        m_plan.tool == KafkaTool::None
            ? Tr::tr("The table %1 needs the column %2, and there is none. Choose one of %3 with %4.")
            : Tr::tr(
                  "The table %1 needs the column %2, and the Kafka payloads have no such field. Only JSON payloads can be read, not Avro, Protobuf or CSV. Dump the topic as JSON, or choose one of %3 with %4.");
    throw InputError(
        {}, sentence.arg(m_options.table->name, text::quotedList({field}), allNames(), optionName(optionFor(role))));
}

void ColumnChooser::assignForTable() {
    if (!m_options.table)
        return;
    const TableColumns& table = *m_options.table;
    if (isUnassigned(Role::Ts) && table.byRecordTime && m_recordTime != nullptr)
        assign(Role::Ts, {m_recordTime});
    else if (isUnassigned(Role::Ts) && !table.time.isEmpty())
        assign(Role::Ts, partsOfTime(Role::Ts, requiredColumn(Role::Ts, table.time)));

    if (const Column* recordKey = m_survey.named("key");
        isUnassigned(Role::Key) && table.byRecordKey && recordKey != nullptr)
        assign(Role::Key, {recordKey});
    if (isUnassigned(Role::Key)) {
        Columns key;
        for (const QString& field : table.keys)
            key.push_back(&requiredColumn(Role::Key, field));
        if (key.empty())
            m_plan.chosen.key = kNoColumn;
        else
            assign(Role::Key, key);
    }

    if (isUnassigned(Role::Value) && !table.value.isEmpty()) {
        const Column& value = requiredColumn(Role::Value, table.value);
        if (holdsNumbers(value) || value.isEmpty()) {
            assign(Role::Value, {&value});
        } else {
            m_plan.chosen.value = kNoColumn;
            m_plan.notices
                << Tr::tr("The column %1 does not hold plain numbers, so nothing is summed.").arg(listOf({&value}));
        }
    }
}

} // namespace wmlab
