#pragma once

#include <QStringList>

#include <csv.h>

namespace wmlab::test {

/// The rows as libcsv reads them in its strict mode, or none if it refuses the text or they differ in length.
inline QList<QStringList> strictCsv(const QByteArray& text) {
    QList<QStringList> rows{{}};
    const auto onCell = [](void* cell, std::size_t size, void* table) {
        static_cast<QList<QStringList>*>(table)->back()
            << QString::fromUtf8(static_cast<char*>(cell), static_cast<qsizetype>(size));
    };
    const auto onRow = [](int /*end*/, void* table) { static_cast<QList<QStringList>*>(table)->emplace_back(); };
    csv_parser parser{};
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_parse(&parser, text.data(), static_cast<std::size_t>(text.size()), onCell, onRow, &rows);
    const bool isGood = csv_error(&parser) == CSV_SUCCESS && csv_fini(&parser, onCell, onRow, &rows) == 0;
    csv_free(&parser);
    rows.removeLast();
    const auto isEven = [&](const QStringList& row) { return row.size() == rows.front().size(); };
    return isGood && std::ranges::all_of(rows, isEven) ? rows : QList<QStringList>();
}

} // namespace wmlab::test
