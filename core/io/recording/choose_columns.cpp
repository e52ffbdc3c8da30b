#include "core/io/recording/plan.h"

#include "core/io/recording/date_text.h"
#include "core/io/tr.h"

namespace wmlab {
namespace {

using namespace text;
using SurveyColumn = Survey::Column;
using Columns = std::vector<const SurveyColumn*>;

QString quoted(const QString& name) {
    return Tr::tr("“%1”").arg(excerpt(name.toStdString()));
}

QString listOf(const Columns& columns) {
    constexpr qsizetype kMostListed = 20;
    QStringList names;
    for (const SurveyColumn* column : columns)
        names << quoted(column->name);
    return (names.size() > kMostListed ? names.first(kMostListed) << QStringLiteral("…") : names)
        .join(QStringLiteral(", "));
}

/// Whether at least half of the column's values pass, leaving out the missing ones.
template <typename Test>
bool mostly(const SurveyColumn& column, Test test) {
    std::size_t present = 0;
    std::size_t passed = 0;
    for (const std::string& value : column.values) {
        if (!meansMissing(value)) {
            ++present;
            passed += test(value) ? 1 : 0;
        }
    }
    return passed > 0 && 2 * passed >= present;
}

bool isEmpty(const SurveyColumn& column) {
    return std::ranges::all_of(column.values, meansMissing);
}

bool holdsNumbers(const SurveyColumn& column) {
    return mostly(column, [](const std::string& value) { return parseNumber(value, DecimalMark::Point).has_value(); });
}

class Chooser {
public:
    Chooser(Plan& plan, const ReadOptions& options)
        : m_plan(plan), m_survey(plan.survey), m_options(options), m_times(plan.tsRules) {}

    void choose() {
        std::optional<InputError> problem;
        const auto attempt = [&problem](const auto& step) {
            try {
                step();
            } catch (const InputError& error) {
                problem = problem.value_or(error);
            }
        };
        for (const Role role : kRoles)
            attempt([&] { takeGiven(role); });
        findRecordColumns();
        for (const Role role : {Role::Key, Role::Value, Role::Partition, Role::Stream})
            attempt([&] { takeByName(role); });
        attempt([&] { takeTime(); });
        attempt([&] { takeByName(Role::Arrival); });
        takeByPosition();
        for (const Role role : kRoles) {
            if (role != Role::Ts && isOpen(role))
                choiceFor(m_plan.chosen, role) = kNoColumn;
        }
        if (problem)
            throw InputError(*problem);
        describe();
    }

private:
    bool isOpen(Role role) const { return choiceFor(m_plan.chosen, role).isEmpty(); }

    template <typename Test>
    Columns freeColumns(Test test) const {
        Columns found;
        for (const SurveyColumn& column : m_survey.columns) {
            if (std::ranges::find(m_taken, &column) == m_taken.end() && test(column))
                found.push_back(&column);
        }
        return found;
    }

    Columns allColumns() const {
        Columns all;
        for (const SurveyColumn& column : m_survey.columns)
            all.push_back(&column);
        return all;
    }

    void take(Role role, const SurveyColumn& column) {
        Field field = column.field;
        if (role == Role::Ts || role == Role::Arrival) {
            field.span = spanOfTime(column);
            if (field.span == 1)
                field = withOtherHalf(role, column);
        }
        m_plan.fields[static_cast<std::size_t>(role)] = field;
        choiceFor(m_plan.chosen, role) = m_survey.choiceOf(column);
        for (std::size_t cell = 0; cell < field.span; ++cell)
            m_taken.push_back(&column + cell);
    }

    bool holdsDays(const SurveyColumn& column) {
        return mostly(
                   column,
                   [this](const std::string& value) { return m_times.parse(joinedTime(value, "10:00")).isDate(); }) &&
               std::ranges::none_of(column.values, [](const std::string& value) {
                   return withoutMidnight(value).find(':') != std::string_view::npos;
               });
    }

    bool holdsTimesOfDay(const SurveyColumn& column) {
        return mostly(column, [this](const std::string& value) {
            return value.find(':') != std::string::npos && m_times.parse(joinedTime("2000-01-01", value)).isDate();
        });
    }

    /// A column of days with the one that has their times of day, or the other way round.
    Field withOtherHalf(Role role, const SurveyColumn& column) {
        const bool isDays = holdsDays(column);
        if (!isDays && !holdsTimesOfDay(column))
            return column.field;
        const Columns others =
            freeColumns([&](const SurveyColumn& other) { return isDays ? holdsTimesOfDay(other) : holdsDays(other); });
        if (others.empty() || (!isDays && others.size() > 1))
            return column.field;
        if (others.size() > 1)
            throw InputError(
                {},
                Tr::tr("The columns %1 could each be meant. Choose one with %2.").arg(listOf(others), flagFor(role)));
        const SurveyColumn& days = isDays ? column : *others[0];
        const SurveyColumn& times = isDays ? *others[0] : column;
        m_taken.push_back(others[0]);
        m_plan.notices
            << Tr::tr("The dates in %1 go with the times of day in %2.").arg(quoted(days.name), quoted(times.name));
        return {days.field.cell, days.field.path, 1, std::pair(times.field.cell, times.field.path)};
    }

    void takeGiven(Role role) {
        const QString& given = choiceFor(m_options.columns, role);
        if (given.isEmpty())
            return;
        if (const SurveyColumn* column = m_survey.find(given)) {
            take(role, *column);
        } else if (given == kNoColumn && role != Role::Ts) {
            choiceFor(m_plan.chosen, role) = kNoColumn;
        } else {
            throw InputError(flagFor(role), Tr::tr("There is no column %1. Give one of %2, or its number from 1.")
                                                .arg(quoted(given), listOf(allColumns())));
        }
    }

    void findRecordColumns() {
        if (m_plan.tool == KafkaTool::None)
            return;
        const SurveyColumn* time = m_survey.named(m_plan.tool == KafkaTool::Kcat ? "ts" : "timestamp");
        if (time != nullptr &&
            mostly(*time, [](const std::string& value) { return value != "-1" && parseNumber(value); })) {
            m_recordTime = time;
            m_plan.recordTime = time->field;
        } else if (time != nullptr && !holdsTimes(*time)) {
            m_taken.push_back(time);
        }
        if (const SurveyColumn* partition = m_survey.named("partition"))
            m_plan.recordPartition = partition->field;
        if (const SurveyColumn* topic = m_survey.named("topic"))
            m_plan.recordTopic = topic->field;
        for (const char* name : {"offset", "broker", "epoch", "delivery"})
            m_taken.push_back(m_survey.named(name));
    }

    /// Inside JSON a column goes by its last name, and one nearer the top wins.
    Columns bestNamed(Role role, int least, const std::function<bool(const SurveyColumn&)>& suits) const {
        Columns best;
        std::pair<int, std::ptrdiff_t> bestRank(0, 0);
        for (const SurveyColumn* column : freeColumns([](const auto&) { return true; })) {
            const auto& path = column->field.path;
            const bool isNested = path.size() > (m_plan.format.isJson() ? 1 : 0);
            const int usual = usualness(path.empty() ? column->name : toQString(path.back()), role);
            const std::pair rank(usual, -std::ssize(path));
            const bool mayBeNested = usual == kOwnName || role == Role::Ts;
            if (usual < least || (isNested && !mayBeNested) || (!best.empty() && rank < bestRank) || !suits(*column))
                continue;
            if (rank != std::exchange(bestRank, rank))
                best.clear();
            best.push_back(column);
        }
        return best;
    }

    void takeByName(Role role) {
        if (!isOpen(role) || m_plan.format.layout == Layout::AccessLog)
            return;
        const Columns best = bestNamed(role, 1, [&](const SurveyColumn& column) {
            if (role == Role::Arrival)
                return readsAsTime(column);
            return role != Role::Value || holdsNumbers(column) || (isEmpty(column) && m_plan.tool == KafkaTool::None);
        });
        if (best.size() == 1) {
            take(role, *best[0]);
        } else if (best.size() > 1 && usualness(best[0]->name, role) == kOwnName) {
            throw InputError(
                {}, Tr::tr("The columns %1 could each be meant. Choose one with %2.").arg(listOf(best), flagFor(role)));
        } else if (const SurveyColumn* payload = m_survey.named("payload");
                   role == Role::Value && m_plan.tool == KafkaTool::Kcat && payload != nullptr &&
                   holdsNumbers(*payload)) {
            take(role, *payload);
        }
    }

    bool readsAsTime(const SurveyColumn& column) {
        return mostly(column, [this](const std::string& value) { return m_times.parse(value).looksLikeTime(); });
    }

    bool holdsTimes(const SurveyColumn& column) {
        return spanOfTime(column) > 1 || mostly(column, [this](const std::string& value) {
                   const ParsedTime time = m_times.parse(value);
                   return time.looksLikeTime() &&
                          (time.isDate() || (time.form == ParsedTime::Form::Epoch && m_options.timeFormat.isEmpty()));
               });
    }

    /// How many cells from this one make up a date, as where the time of day has a column of its own.
    std::size_t spanOfTime(const SurveyColumn& column) {
        const std::size_t most = m_plan.format.delimiter == " " ? 6 : 2;
        const auto following = static_cast<std::size_t>(&m_survey.columns.back() - &column);
        if (!column.field.path.empty())
            return 1;
        for (std::size_t span = std::min(most, following + 1); span > 1; --span) {
            const SurveyColumn& last = (&column)[span - 1];
            std::size_t dates = 0;
            const std::size_t rows = std::min<std::size_t>(column.values.size(), 5);
            for (std::size_t row = 0; row < rows && last.field.path.empty(); ++row) {
                std::string joined = column.values[row];
                for (std::size_t cell = 1; cell < span; ++cell)
                    joined.append(" ").append((&column)[cell].values[row]);
                // A number after a whole date is a column of its own, though it could pass for an offset or a time.
                const ParsedTime time = m_times.parse(joined);
                const bool adds = last.values[row].find(':') != std::string::npos ||
                                  !m_times.parse(column.values[row]).looksLikeTime();
                dates += time.looksLikeTime() && time.isDate() && time.fault != ParsedTime::Fault::UnknownZone && adds
                             ? 1
                             : 0;
            }
            if (2 * dates > rows)
                return span;
        }
        return 1;
    }

    void takeTime() {
        if (!isOpen(Role::Ts) || !m_options.columns.ts.isEmpty())
            return;
        Columns holders = freeColumns([this](const SurveyColumn& column) { return holdsTimes(column); });
        // The cells of one date, such as a weekday and what follows it, are one column.
        for (std::size_t index = 0; index + 1 < holders.size();) {
            if (std::cmp_less(holders[index + 1] - holders[index], spanOfTime(*holders[index])))
                holders.erase(holders.begin() + static_cast<std::ptrdiff_t>(index) + 1);
            else
                ++index;
        }
        const auto reads = [this](const SurveyColumn& column) { return readsAsTime(column); };
        const auto any = [](const SurveyColumn&) { return true; };
        const bool recordTimeIsFree =
            m_recordTime != nullptr && std::ranges::find(m_taken, m_recordTime) == m_taken.end();
        Columns found = recordTimeIsFree ? Columns{m_recordTime} : bestNamed(Role::Ts, kOwnName, reads);
        // A broker's stamp says when a record arrived, so the payload's one time is when it happened.
        const SurveyColumn* stampKind = m_survey.named("tstype");
        if (recordTimeIsFree && holders.size() == 2 && holders[0] == m_recordTime && stampKind != nullptr &&
            stampKind->values[0] == "logappend")
            found = {holders[1]};
        if (found.empty())
            found = holders;
        if (found.empty())
            found = bestNamed(Role::Ts, 1,
                              [&](const SurveyColumn& column) { return !isEmpty(column) || m_survey.lines.empty(); });
        // Under a name that says nothing of time, small numbers could be anything.
        const bool hasNames = m_plan.format.isJson() || !m_plan.format.names.isEmpty();
        if (found.empty() && m_plan.tool == KafkaTool::None && (!hasNames || m_options.unit)) {
            found = freeColumns(reads);
            if (isLikeTypedLines() && std::ranges::find(found, &m_survey.columns[1]) != found.end())
                found = {&m_survey.columns[1]};
            if (found.size() > 1)
                found.clear();
        }
        if (found.empty())
            found = bestNamed(Role::Ts, kOwnName, any);
        if (found.empty() && m_recordTime != nullptr)
            found = {m_recordTime};
        if (found.size() > 1)
            throw InputError(
                {}, Tr::tr("The columns %1 all hold times. Choose the event time with --ts.").arg(listOf(found)));
        if (found.empty()) {
            throw InputError(
                {},
                Tr::tr(
                    "No column clearly holds times. Choose one of %1 with --ts, and give an unusual form with --time-format.")
                    .arg(listOf(allColumns())));
        }
        take(Role::Ts, *found[0]);
        std::erase(holders, found[0]);
        std::erase(holders, m_recordTime);
        m_otherTimes = holders;
    }

    bool isLikeTypedLines() const {
        return m_plan.format.layout == Layout::Delimited && m_plan.format.headerLine == 0 && m_survey.width >= 2 &&
               m_survey.width <= 3;
    }

    void takeByPosition() {
        const auto takeIfFree = [this](Role role, std::size_t cell) {
            const SurveyColumn& column = m_survey.columns[cell];
            if (isOpen(role) && std::ranges::find(m_taken, &column) == m_taken.end())
                take(role, column);
        };
        if (m_plan.format.layout == Layout::AccessLog && !m_survey.columns.empty())
            takeIfFree(Role::Key, 0);
        if (!isLikeTypedLines() || !m_plan.field(Role::Ts))
            return;
        const std::size_t timeCell = m_plan.field(Role::Ts)->cell;
        const bool hasValue = m_survey.width == 3 && timeCell < 2 && holdsNumbers(m_survey.columns[2]);
        if (timeCell == 1 || (timeCell == 0 && !holdsNumbers(m_survey.columns[1]) && (hasValue || m_survey.width == 2)))
            takeIfFree(Role::Key, 1 - timeCell);
        if (hasValue && !holdsTimes(m_survey.columns[2]))
            takeIfFree(Role::Value, 2);
    }

    void describe() {
        const QStringList phrases = {Tr::tr("event time from %1"), Tr::tr("arrival from %1"),
                                     Tr::tr("key from %1"),        Tr::tr("value from %1"),
                                     Tr::tr("partition from %1"),  Tr::tr("stream from %1")};
        QStringList parts;
        for (const Role role : kRoles) {
            const QString& name = choiceFor(m_plan.chosen, role);
            if (m_plan.field(role))
                parts << phrases[static_cast<int>(role)].arg(name.toUInt() > 0 ? Tr::tr("column %1").arg(name)
                                                                               : quoted(name));
        }
        m_plan.notices << Tr::tr("Columns: %1.").arg(parts.join(QStringLiteral(", ")));
        std::erase_if(m_otherTimes, [this](const SurveyColumn* column) {
            return std::ranges::find(m_taken, column) != m_taken.end();
        });
        if (!m_otherTimes.empty())
            m_plan.notices
                << Tr::tr("Times are also in %1; --ts chooses another event time.").arg(listOf(m_otherTimes));
        if (m_plan.field(Role::Value) && std::ranges::any_of(m_survey.find(m_plan.chosen.value)->values, meansMissing))
            m_plan.notices << Tr::tr("Missing values count as 0.");
        if (const SurveyColumn* value = m_survey.named("value");
            value != nullptr && !m_plan.field(Role::Value) && m_options.columns.value.isEmpty() &&
            m_plan.tool == KafkaTool::None && std::ranges::find(m_taken, value) == m_taken.end())
            m_plan.notices
                << Tr::tr("The column %1 does not hold plain numbers, so nothing is summed.").arg(quoted(value->name));
        if (!m_plan.field(Role::Key) && m_options.columns.key.isEmpty())
            m_plan.notices << Tr::tr("No column is the key, so all events share one; --key chooses it.");
    }

    Plan& m_plan;
    const Survey& m_survey;
    const ReadOptions& m_options;
    TimeParser m_times;
    Columns m_taken;
    Columns m_otherTimes;
    const SurveyColumn* m_recordTime = nullptr;
};

} // namespace

void chooseColumns(Plan& plan, const ReadOptions& options) {
    Chooser(plan, options).choose();
}

} // namespace wmlab
