#include "app/panels/import/control_names.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace wmlab {
namespace {

struct FlagControl {
    const char* flag;
    const char* title;
};

constexpr FlagControl kFlagControls[] = {
    {"--ts", QT_TRANSLATE_NOOP("Control", "Event time")},
    {"--key", QT_TRANSLATE_NOOP("Control", "Key")},
    {"--value", QT_TRANSLATE_NOOP("Control", "Value")},
    {"--arrival", QT_TRANSLATE_NOOP("Control", "Arrival")},
    {"--partition", QT_TRANSLATE_NOOP("Control", "Partition")},
    {"--stream", QT_TRANSLATE_NOOP("Control", "Stream")},
    {"--unit", QT_TRANSLATE_NOOP("Control", "Time unit")},
    {"--arrival-unit", QT_TRANSLATE_NOOP("Control", "Arrival unit")},
    {"--time-format", QT_TRANSLATE_NOOP("Control", "Time format")},
    {"--zone", QT_TRANSLATE_NOOP("Control", "Time zone")},
    {"--encoding", QT_TRANSLATE_NOOP("Control", "Encoding")},
    {"--separator", QT_TRANSLATE_NOOP("Control", "Separator")},
    {"--records", QT_TRANSLATE_NOOP("Control", "List of events")},
    {"--pace", QT_TRANSLATE_NOOP("Control", "Pace")},
    {"--skip-bad", QT_TRANSLATE_NOOP("Control", "Skip bad rows")},
    {"--since", QT_TRANSLATE_NOOP("Control", "Only the last")},
    {"--kafka-config", QT_TRANSLATE_NOOP("Control", "Properties file")},
    {"--job", QT_TRANSLATE_NOOP("Control", "Job")},
    {"--script", QT_TRANSLATE_NOOP("Control", "Lua generator")},
    {"--query", QT_TRANSLATE_NOOP("Control", "Paste SQL")},
    {"--api", QT_TRANSLATE_NOOP("Control", "API")},
    {"--show", QT_TRANSLATE_NOOP("Control", "Flink code")},
};

} // namespace

QString controlTitle(const QString& flag) {
    const auto* found =
        std::ranges::find_if(kFlagControls, [&flag](const FlagControl& each) { return flag == each.flag; });
    return found == std::end(kFlagControls) ? flag : QCoreApplication::translate("Control", found->title);
}

ControlNames::ControlNames(const QString& catalogue, QObject* parent) : QTranslator(parent) {
    const bool isTranslated = !catalogue.isEmpty() && load(catalogue);
    // Looked up now, since Qt holds a lock while it asks a translator.
    for (const auto& [flag, title] : kFlagControls)
        m_titles[flag] = u'“' + (isTranslated ? QTranslator::translate("Control", title) : QString(title)) + u'”';
}

ControlNames::~ControlNames() {
    // Before the titles go, as another thread may be translating.
    if (QCoreApplication::instance() != nullptr)
        QCoreApplication::removeTranslator(this);
}

QString ControlNames::translate(const char* context, const char* source, const char* disambiguation, int count) const {
    QString translated = QTranslator::translate(context, source, disambiguation, count);
    if (std::string_view(source).find("--") == std::string_view::npos)
        return translated;
    static const QRegularExpression flag(QStringLiteral("(--[a-z]+(?:-[a-z]+)*)(?:=-| java| sql)?"));
    const QString sentence = translated.isEmpty() ? QString::fromUtf8(source) : translated;
    QString named;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : flag.globalMatch(sentence)) {
        named += sentence.mid(done, match.capturedStart() - done) + m_titles.value(match.captured(1), match.captured());
        done = match.capturedEnd();
    }
    return named + sentence.mid(done);
}

} // namespace wmlab
