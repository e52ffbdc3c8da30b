#include "core/lessons/figure_titles.h"

#include "core/lessons/durations.h"
#include "core/lessons/figures.h"
#include "core/lessons/pointer.h"
#include "core/text/input_error.h"
#include "core/text/tr.h"

namespace wmlab {
namespace {

struct Titled {
    Pointer::Kind about;
    const char* name;
    const char* title;
};

constexpr auto kOfRun = Pointer::Kind::None;
constexpr auto kOfEvent = Pointer::Kind::Event;
constexpr auto kOfWindow = Pointer::Kind::Window;

constexpr Titled kTitles[] = {
    {kOfRun, "watermark", QT_TRANSLATE_NOOP("Tr", "The watermark")},
    {kOfRun, "late", QT_TRANSLATE_NOOP("Tr", "Events dropped")},
    {kOfRun, "fired", QT_TRANSLATE_NOOP("Tr", "Results emitted")},
    {kOfRun, "open", QT_TRANSLATE_NOOP("Tr", "Windows, timers or rows that wait")},
    {kOfRun, "held", QT_TRANSLATE_NOOP("Tr", "State held")},
    {kOfRun, "peak", QT_TRANSLATE_NOOP("Tr", "The most state held at once")},
    {kOfRun, "events", QT_TRANSLATE_NOOP("Tr", "Events so far")},
    {kOfRun, "watermarks", QT_TRANSLATE_NOOP("Tr", "Watermarks so far")},
    {kOfRun, "max", QT_TRANSLATE_NOOP("Tr", "The greatest timestamp")},
    {kOfRun, "now", QT_TRANSLATE_NOOP("Tr", "The clock")},
    {kOfEvent, "event", QT_TRANSLATE_NOOP("Tr", "The name of %1")},
    {kOfEvent, "ts", QT_TRANSLATE_NOOP("Tr", "The timestamp of %1")},
    {kOfEvent, "at", QT_TRANSLATE_NOOP("Tr", "The arrival of %1")},
    {kOfEvent, "key", QT_TRANSLATE_NOOP("Tr", "The key of %1")},
    {kOfEvent, "met", QT_TRANSLATE_NOOP("Tr", "The watermark that %1 met")},
    {kOfEvent, "fate", QT_TRANSLATE_NOOP("Tr", "The fate of %1")},
    {kOfEvent, "joined", QT_TRANSLATE_NOOP("Tr", "Windows that took %1")},
    {kOfEvent, "pairs", QT_TRANSLATE_NOOP("Tr", "Pairs with %1")},
    {kOfWindow, "window", QT_TRANSLATE_NOOP("Tr", "The bounds of %1")},
    {kOfWindow, "needs", QT_TRANSLATE_NOOP("Tr", "The watermark that %1 needs")},
    {kOfWindow, "count", QT_TRANSLATE_NOOP("Tr", "Events in %1")},
    {kOfWindow, "firings", QT_TRANSLATE_NOOP("Tr", "Firings of %1")},
    {kOfWindow, "results", QT_TRANSLATE_NOOP("Tr", "Counts emitted by %1")},
    {kOfWindow, "firedAt", QT_TRANSLATE_NOOP("Tr", "When %1 fired")},
    {kOfWindow, "closedAt", QT_TRANSLATE_NOOP("Tr", "When %1 closed")},
};

const Titled* titled(const QString& name) {
    const Titled* found = std::ranges::find(kTitles, name, [](const Titled& each) { return QString(each.name); });
    return found != std::end(kTitles) ? found : nullptr;
}

std::optional<QString> valueIfAny(const Figures& figures, const QString& figure) {
    try {
        return figures.value(figure);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

QString argumentsOf(Millis number, const std::optional<QString>& key) {
    return u' ' + QString::number(number) + (key ? u' ' + *key : QString());
}

} // namespace

QStringList figuresAbout(Item item, const Run& run, Millis at) {
    const Pointer pointer = pointerTo(item, run, at);
    const bool isOfRun = pointer.kind != kOfEvent && pointer.kind != kOfWindow;
    QStringList names;
    for (const Titled& each : kTitles) {
        if (each.about == (isOfRun ? kOfRun : pointer.kind))
            names << each.name + (isOfRun ? QString() : argumentsOf(pointer.number, pointer.key));
    }
    if (isOfRun) {
        names << "delay"
              << "idleness"
              << "interval";
        for (const StageField& field : typeOf(run.stage().kind).fields())
            names << field.name;
    }
    names.removeIf([&](const QString& name) {
        return name.startsWith(isJoin(run.stage()) ? "joined" : "pairs") || !valueIfAny({run, at}, name);
    });
    return names;
}

QString figureSubject(const QString& figure, const Run& run, Millis at) {
    const FigureName parts(figure);
    const Titled* known = titled(parts.name);
    if (known == nullptr || !parts.number)
        return {};
    const QString naming = known->about == kOfEvent ? "event" : "window";
    return valueIfAny({run, at}, naming + argumentsOf(*parts.number, parts.key)).value_or(QString());
}

QString figureTitle(const QString& figure, const QString& subject) {
    const FigureName parts(figure);
    const Titled* known = titled(parts.name);
    if (known == nullptr || (known->about != kOfRun && subject.isEmpty()))
        return durationNames().contains(parts.name) ? durationTitle(parts.name) : figure;
    return known->about == kOfRun ? Tr::tr(known->title) : Tr::tr(known->title).arg(subject);
}

} // namespace wmlab
