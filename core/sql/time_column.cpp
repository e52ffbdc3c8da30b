#include "core/sql/time_column.h"

#include "core/sql/expressions.h"

#include <cmath>

namespace wmlab::sql {
namespace {

bool isLocalType(Tokens type) {
    return mentions(type, "TIMESTAMP_LTZ") || mentions(type, "LOCAL");
}

/// Works from the outside of an expression in, to its field.
class TimeTracer {
public:
    explicit TimeTracer(const Table& table) : m_table(table) {}

    void traceColumn(const QStringList& path) {
        const ColumnDefinition* column = m_table.column(path.front());
        // Flink lets no computed column use another, but that is no reason to go round in circles.
        if (column != nullptr && column->kind == ColumnDefinition::Kind::Computed && m_columnsLeft-- > 0)
            return trace(column->definition);
        m_time.field = path.join(u'.');
        m_time.isRecordTime = column != nullptr && column->metadataKey.compare("timestamp", Qt::CaseInsensitive) == 0;
        noteType(column != nullptr && isLocalType(column->definition));
    }

    const TimeColumn& result() const { return m_time; }

private:
    /// The outermost conversion decides the type, so only the first call counts.
    void noteType(bool isLocal) { m_time.isLocal = std::exchange(m_hasType, true) ? m_time.isLocal : isLocal; }
    void scaleBy(double factor) { m_time.scale = m_time.scale.value_or(1) * factor; }

    void trace(Tokens tokens) {
        const Shifted shifted = shiftedOf(tokens);
        m_time.isApproximate = m_time.isApproximate || shifted.shift != 0;
        tokens = shifted.base;
        for (; tokens.size() > 2 && tokens.back().kind == Token::Kind::Number &&
               tokens[tokens.size() - 2].isAny({"*", "/"});
             tokens = tokens.first(tokens.size() - 2))
            scaleBy(std::pow(tokens.back().text.toDouble(), tokens[tokens.size() - 2].is("*") ? 1 : -1));
        tokens = unwrapped(tokens);
        if (const QStringList path = pathOf(tokens); !path.isEmpty() && m_table.column(path.front()) != nullptr)
            return traceColumn(path);
        if (tokens.size() == 2 && tokens[1].isGroup() && traceCall(tokens[0], split(tokens[1].inner)))
            return;
        m_time.isApproximate = true;
        for (const QStringList& path : pathsIn(tokens)) {
            if (m_table.column(path.front()) != nullptr)
                return traceColumn(path);
        }
        noteType(mentions(tokens, "NOW") || mentions(tokens, "CURRENT_TIMESTAMP") || mentions(tokens, "PROCTIME"));
    }

    bool traceCall(const Token& function, const std::vector<Tokens>& arguments) {
        if (arguments.empty())
            return false;
        Tokens inner = arguments[0];
        const Token* second = arguments.size() > 1 ? arguments[1].data() : nullptr;
        const bool hasPattern = second != nullptr && second->kind == Token::Kind::String;
        if (function.isAny({"CAST", "TRY_CAST"})) {
            const std::size_t as = find(inner, {"AS"});
            if (mentions(inner.subspan(as), "TIMESTAMP") || isLocalType(inner.subspan(as)))
                noteType(isLocalType(inner.subspan(as)));
            inner = inner.first(as);
        } else if (function.is("FROM_UNIXTIME")) {
            m_time.pattern.clear();
            scaleBy(kSecond);
            m_isInSeconds = true;
        } else if (function.isAny({"TO_TIMESTAMP", "TO_TIMESTAMP_LTZ", "UNIX_TIMESTAMP"})) {
            noteType(function.is("TO_TIMESTAMP_LTZ"));
            m_time.pattern = hasPattern ? second->text : QString();
            if (function.is("TO_TIMESTAMP_LTZ") && !hasPattern)
                scaleBy(second == nullptr ? 1 : std::pow(10.0, 3 - second->text.toDouble()));
            if (function.is("UNIX_TIMESTAMP"))
                m_time.scale.reset();
        } else if (!function.is("REPLACE") || !hasPattern || (second->text != u"T" && second->text != u"Z")) {
            // That REPLACE only takes ISO 8601 to the form that TO_TIMESTAMP reads.
            return false;
        }
        trace(inner);
        // FROM_UNIXTIME drops what is below a second.
        m_time.isApproximate = m_time.isApproximate || (m_isInSeconds && m_time.unit() != TimeUnit::Seconds);
        return true;
    }

    const Table& m_table;
    TimeColumn m_time;
    bool m_hasType = false;
    bool m_isInSeconds = false;
    int m_columnsLeft = 4;
};

} // namespace

std::optional<TimeUnit> TimeColumn::unit() const {
    for (const auto& [each, millis] : {std::pair{TimeUnit::Seconds, 1e3},
                                       {TimeUnit::Milliseconds, 1.0},
                                       {TimeUnit::Microseconds, 1e-3},
                                       {TimeUnit::Nanoseconds, 1e-6}}) {
        if (scale && std::abs(*scale / millis - 1) < 1e-9)
            return each;
    }
    return std::nullopt;
}

TimeColumn timeColumnOf(const Table& table, const QString& column) {
    TimeTracer tracer(table);
    tracer.traceColumn(column.split(u'.'));
    return tracer.result();
}

QString fieldOf(const Table& table, const QString& column) {
    const ColumnDefinition* found = table.column(column.section(u'.', 0, 0));
    if (found == nullptr || found->kind == ColumnDefinition::Kind::Physical)
        return column;
    if (found->kind == ColumnDefinition::Kind::Metadata)
        return found->metadataKey;
    QStringList fields;
    for (const QStringList& path : pathsIn(found->definition)) {
        if (table.column(path.front()) != nullptr)
            fields << path.join(u'.');
    }
    fields.removeDuplicates();
    return fields.size() == 1 ? fields.front() : QString();
}

} // namespace wmlab::sql
