#include "app/cli/flags.h"

#include "app/cli/reading_flags.h"
#include "core/io/json_fields.h"
#include "core/io/tr.h"
#include "core/io/typed_lines.h"
#include "core/io/validation.h"
#include "core/model/limits.h"

#include <QFile>
#include <QTextStream>

namespace wmlab {
namespace {

using Edit = std::function<void(Scenario&)>;

struct SettingFlag {
    const char* name;
    /// Empty for a flag without a value.
    const char* valueName;
    QString help;
    /// The ends of the scenario paths that it sets, for naming it in messages.
    QStringList paths;
    Edit (*parse)(const QString& value);
};

int parseCount(const QString& text) {
    bool ok = false;
    const qlonglong count = text.toLongLong(&ok);
    if (!ok || count < 1)
        throw InputError({}, Tr::tr("“%1” is not a count. Use a whole number from 1.").arg(text));
    return static_cast<int>(std::min<qlonglong>(count, std::numeric_limits<int>::max()));
}

template <typename Field, typename Value>
Edit set(Field Settings::*field, const Value& value) {
    return [=](Scenario& scenario) { scenario.settings.*field = value; };
}

template <typename Field, typename Value>
Edit set(Field Operator::*field, const Value& value) {
    return [=](Scenario& scenario) { scenario.settings.op.*field = value; };
}

Edit onEachStream(const std::function<void(Stream&)>& edit) {
    return [edit](Scenario& scenario) {
        std::for_each(scenario.settings.streams.begin(), scenario.settings.streams.end(), edit);
    };
}

template <typename Field, typename Value>
Edit set(Field Stream::*field, const Value& value) {
    return onEachStream([=](Stream& stream) { stream.*field = value; });
}

template <typename Field, typename Value>
Edit set(Field Strategy::*field, const Value& value) {
    return onEachStream([=](Stream& stream) { stream.strategy.*field = value; });
}

Edit parseParallelism(const QString& text) {
    return [count = parseCount(text)](Scenario& scenario) { scenario.setParallelism(count); };
}

Edit parseScript(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw InputError({}, Tr::tr("“%1” cannot be read: %2. Check the name.").arg(path, file.errorString()));
    const QByteArray bytes = file.read(limits::kLineBytes + 1);
    if (std::cmp_greater(bytes.size(), limits::kLineBytes))
        throw InputError({}, Tr::tr("The script is past the limit of 16 MiB. Shorten it."));
    return onEachStream([source = QTextStream(bytes).readAll().toStdString()](Stream& stream) {
        stream.strategy.kind = StrategyKind::Script;
        stream.strategy.script = source;
    });
}

Edit parseIdleness(const QString& text) {
    const std::optional<Millis> timeout = text == "off" ? std::nullopt : std::optional(parseDuration(text));
    if (timeout == 0)
        throw InputError({}, Tr::tr("The timeout must be above 0. To have none, write off."));
    return set(&Strategy::idleness, timeout);
}

Edit parseWindow(const QString& text) {
    const auto kind = parseName<OperatorKind>(text.section(u':', 0, 0), {});
    const QStringList parts = text.section(u':', 1).split(u'/', Qt::SkipEmptyParts);
    if (parts.size() != (kind == OperatorKind::Sliding ? 2 : 1))
        throw InputError(
            {}, Tr::tr("“%1” is not a window. Write tumbling:10s, sliding:1m/30s, session:5s or timer:10s.").arg(text));
    return [kind, first = parseDuration(parts.front()), last = parseDuration(parts.back())](Scenario& scenario) {
        Operator& op = scenario.settings.op;
        op.kind = kind;
        (op.isAligned() ? op.size : kind == OperatorKind::Session ? op.gap : op.after) = first;
        if (kind == OperatorKind::Sliding)
            op.slide = last;
    };
}

Edit parseRunOn(const QString& text) {
    return [duration = parseDuration(text)](Scenario& scenario) {
        scenario.settings.until = scenario.lastArrival() + duration;
    };
}

/// In the order in which they apply: the narrower flags come after --parallelism.
std::vector<SettingFlag> settingFlags() {
    using Text = const QString&;
    return {
        {"parallelism",
         "N",
         Tr::tr("Keyed subtasks and readers, and partitions where no event names one."),
         {"parallelism", "readers", "partitions"},
         parseParallelism},
        {"script", "FILE", Tr::tr("A custom generator in Lua."), {}, parseScript},
        {"strategy",
         "KIND",
         Tr::tr(
             "bounded, monotonous, punctuated, legacy-bounded, legacy-ascending, legacy-punctuated, none or script."),
         {"script"},
         [](Text v) { return set(&Strategy::kind, parseName<StrategyKind>(v, {})); }},
        {"delay",
         "D",
         Tr::tr("The bound on disorder. A duration is 0 or a number with ms, s, m, h or d."),
         {"delay"},
         [](Text v) { return set(&Strategy::delay, parseDuration(v)); }},
        {"idleness", "D", Tr::tr("The idleness timeout, or off."), {"idleness"}, parseIdleness},
        {"strategy-key",
         "K",
         Tr::tr("Punctuated strategies: only this key sends watermarks."),
         {},
         [](Text v) { return set(&Strategy::key, v.toStdString()); }},
        {"interval",
         "D",
         Tr::tr("The auto-watermark interval; 0 turns ticks off."),
         {"interval"},
         [](Text v) { return set(&Settings::interval, parseDuration(v)); }},
        {"partitions",
         "N",
         Tr::tr("Partitions of each stream."),
         {"partitions", "partition"},
         [](Text v) { return set(&Stream::partitions, parseCount(v)); }},
        {"readers",
         "N",
         Tr::tr("Source subtasks of each stream."),
         {"readers"},
         [](Text v) { return set(&Stream::readers, parseCount(v)); }},
        {"placement",
         "P",
         Tr::tr("source: a generator for each partition. operator: one for each reader."),
         {},
         [](Text v) { return set(&Stream::placement, parseName<Placement>(v, {})); }},
        {"time",
         "T",
         Tr::tr("event, ingestion or processing."),
         {},
         [](Text v) { return set(&Settings::time, parseName<TimeCharacteristic>(v, {})); }},
        {"flink",
         "V",
         Tr::tr("Whose rules apply: 2.2 or 1.20."),
         {},
         [](Text v) { return set(&Settings::flink, parseName<FlinkVersion>(v, {})); }},
        {"finish",
         "",
         Tr::tr("The input ends, as a file does."),
         {},
         [](Text) { return set(&Settings::finish, true); }},
        {"window",
         "W",
         Tr::tr("tumbling:10s, sliding:1m/30s, session:5s or timer:10s."),
         {"size", "slide", "gap", "after", "offset"},
         parseWindow},
        {"offset",
         "D",
         Tr::tr("Shifts tumbling and sliding windows; may be negative."),
         {"offset"},
         [](Text v) { return set(&Operator::offset, parseDuration(v, true)); }},
        {"lateness",
         "D",
         Tr::tr("Allowed lateness."),
         {"lateness"},
         [](Text v) { return set(&Operator::lateness, parseDuration(v)); }},
        {"keyed-subtasks",
         "N",
         Tr::tr("The keyed operator's parallelism."),
         {"parallelism"},
         [](Text v) { return set(&Operator::parallelism, parseCount(v)); }},
        {"run-on", "D", Tr::tr("How long the clock runs on after the last record."), {"until"}, parseRunOn},
        {"zone",
         "ZONE",
         Tr::tr("The zone of times that have none, and of dates shown."),
         {"zone"},
         [](Text v) { return set(&Settings::zone, v.toStdString()); }},
    };
}

} // namespace

void addCommonFlags(QCommandLineParser& parser) {
    for (const SettingFlag& flag : settingFlags())
        parser.addOption({flag.name, flag.help, flag.valueName});
    addReadingFlags(parser);
}

SettingFlags::SettingFlags(const QCommandLineParser& parser) {
    for (const SettingFlag& flag : settingFlags()) {
        if (!parser.isSet(flag.name))
            continue;
        try {
            m_edits.push_back(flag.parse(*flag.valueName == '\0' ? QString() : parser.value(flag.name)));
        } catch (const InputError& error) {
            throw error.within(QString("--") + flag.name);
        }
        m_given << flag.name;
    }
}

void SettingFlags::applyTo(Scenario& scenario) const {
    for (const Edit& edit : m_edits)
        edit(scenario);
    try {
        validate(scenario);
    } catch (const InputError& error) {
        QString place = error.place();
        for (const SettingFlag& flag : settingFlags()) {
            if (m_given.contains(flag.name) && flag.paths.contains(error.place().section(u'.', -1)))
                place = QString("--") + flag.name;
        }
        throw InputError(place, error.problem());
    }
}

} // namespace wmlab
