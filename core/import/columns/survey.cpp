#include "core/import/columns/survey.h"

#include "core/import/bytes/text.h"
#include "core/import/columns/column_names.h"

#include <map>

namespace wmlab {
namespace {

constexpr std::size_t kSurveyRows = 300;

QString nameOf(const Format& format, const CellPath& field) {
    QStringList parts;
    if (!format.isJson()) {
        const QString name = format.names.value(static_cast<qsizetype>(field.cell));
        parts << (name.isEmpty() ? QString::number(field.cell + 1) : name);
    }
    for (const std::string& part : field.path)
        parts << text::toQString(std::string_view(part).substr(0, 1000));
    return parts.join('.');
}

} // namespace

bool meansMissing(std::string_view cell) {
    constexpr auto kWords =
        std::to_array<std::string_view>({"", "-", "na", "n/a", "#n/a", "nan", "null", "none", "\\n"});
    return std::ranges::any_of(kWords, [cell](std::string_view word) { return text::equalsIgnoringCase(cell, word); });
}

const Survey::Column* Survey::find(const QString& name) const {
    const QString wanted = name.trimmed().normalized(QString::NormalizationForm_C);
    for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
        for (const Column& column : columns) {
            if (column.name.trimmed().compare(wanted, sensitivity) == 0)
                return &column;
        }
    }
    const std::size_t number = wanted.toUInt();
    if (number >= 1 && number <= columns.size())
        return &columns[number - 1];
    // Kafka's tools have two names for a record's value, and some of them print neither.
    const bool isOfValue = wanted.startsWith(QLatin1String("value.")) || wanted.startsWith(QLatin1String("payload."));
    for (const Column& column : columns) {
        if (!column.place.path.empty() && column.place.cell + 1 == width &&
            column.name.section(u'.', 1).compare(wanted.section(u'.', isOfValue ? 1 : 0), Qt::CaseInsensitive) == 0)
            return &column;
    }
    return nullptr;
}

QString Survey::choiceOf(const Column& column) const {
    const bool isFound = !column.name.isEmpty() && find(column.name) == &column;
    return isFound ? column.name : QString::number(&column - columns.data() + 1);
}

const Survey::Column* Survey::named(const char* name) const {
    const auto found = std::ranges::find_if(columns, [name](const Column& column) {
        return column.name.compare(QLatin1String(name), Qt::CaseInsensitive) == 0;
    });
    return found == columns.end() ? nullptr : &*found;
}

Survey surveyOf(const Format& format, std::string_view body, bool isWhole, const ColumnChoice& given) {
    std::set<std::size_t> indexes = {0};
    for (const Role role : kRoles) {
        for (const QString& step : QString(choiceFor(given, role)).replace(u'+', u'.').split(u'.').mid(1))
            indexes.insert(step.toUInt());
    }
    Survey survey;
    std::map<CellPath, std::size_t> places;
    const auto columnAt = [&](const CellPath& field) -> Survey::Column* {
        auto place = places.find(field);
        if (place == places.end()) {
            if (places.size() == kMostColumns)
                return nullptr;
            // A JSON name in another case is the same column, unless one row has both.
            const QString name = nameOf(format, field);
            const auto same = std::ranges::find_if(survey.columns, [&](const Survey::Column& column) {
                return !field.path.empty() && column.values.size() < survey.lines.size() &&
                       column.name.compare(name, Qt::CaseInsensitive) == 0;
            });
            place = places.emplace(field, same - survey.columns.begin()).first;
            if (same == survey.columns.end())
                survey.columns.push_back({name, field});
        }
        return &survey.columns[place->second];
    };
    const auto store = [&](const CellPath& field, std::string_view value, bool inList) {
        if (Survey::Column* column = columnAt(field)) {
            column->inList = inList;
            column->values.resize(survey.lines.size());
            column->values.back() = text::trimmed(value).substr(0, 1000);
        }
    };
    for (CellPath field; format.headerLine > 0 && std::cmp_less(field.cell, format.names.size()); ++field.cell)
        columnAt(field);

    std::map<std::size_t, std::size_t> widths;
    RowScanner rows(format);
    rows.start(isWhole ? body : body.substr(0, rows.wholeRows(body)));
    while (survey.lines.size() < kSurveyRows && rows.next()) {
        const std::size_t line = format.linesBeforeBody + rows.linesBefore() + 1;
        if (rows.fault() != RowScanner::Fault::None) {
            if (!survey.badRow)
                survey.badRow = InputError(LineNumber{line}, rows.problem());
            continue;
        }
        survey.lines.push_back(line);
        ++widths[rows.cells().size()];
        for (CellPath field; field.cell < rows.cells().size(); ++field.cell)
            store(field, rows.cells()[field.cell], false);
        rows.visitJson(indexes, store);
    }
    for (Survey::Column& column : survey.columns)
        column.values.resize(survey.lines.size());
    std::ranges::stable_sort(survey.columns, {}, [](const Survey::Column& column) {
        return std::pair(column.inList, !column.place.path.empty());
    });
    if (!widths.empty())
        survey.width = std::ranges::max_element(widths, {}, [](const auto& entry) { return entry.second; })->first;
    return survey;
}

} // namespace wmlab
