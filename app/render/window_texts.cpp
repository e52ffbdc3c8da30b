#include "app/render/window_texts.h"

#include "core/query/attempts.h"
#include "core/text/time_text.h"
#include "core/text/tr.h"

namespace wmlab {
namespace {

/// The text on one line, and broken into two.
QStringList bothWays(const QString& text) {
    return {text, QString(text).replace(" · ", "\n")};
}

} // namespace

QString WindowTexts::keyName(KeyId key) const {
    return keyText(m_run.keys().name(key));
}

QStringList WindowTexts::state(const WindowBox& box) const {
    if (box.hasFired())
        return firing(box);
    if (box.isGone() && isLostInFailure(m_run, m_run.history().windows[box.item().index]))
        return {Tr::tr("lost")};
    if (box.isGone())
        return bothWays(Tr::tr("closed · no final firing")) << Tr::tr("closed");
    // The Chinese for “open” is “not fired”, which would be wrong for a window that fires early.
    const Trigger trigger = triggerOf(m_run.stage());
    const bool firesEarly = trigger.kind != TriggerKind::EventTime;
    const QString open = firesEarly ? Tr::tr("still open") : Tr::tr("open");
    const std::optional<std::size_t> count = box.windows.front().count;
    // Purging leaves fewer events than it took.
    if (box.keys > 1 || !count || (firesEarly && trigger.purge))
        return {open};
    return bothWays((firesEarly ? Tr::tr("still open · count %1") : Tr::tr("open · count %1")).arg(countText(*count)))
           << open;
}

QStringList WindowTexts::firing(const WindowBox& box) const {
    if (!m_namesKeys) {
        const QString count = countText(box.windows.front().count.value_or(0));
        if (earlierFiringOf(m_run, box.item().index))
            return bothWays(Tr::tr("fired again · count %1").arg(count)) << Tr::tr("count %1").arg(count);
        return bothWays(Tr::tr("fired · count %1").arg(count)) << Tr::tr("count %1").arg(count);
    }
    QStringList lines;
    for (const KeyedWindow& window : box.windows) {
        if (window.firedAt == box.firedAt)
            lines << (earlierFiringOf(m_run, window.index) ? Tr::tr("%1 fires again with %2") : Tr::tr("%1 fires %2"))
                         .arg(keyName(window.key), countText(window.count.value_or(0)));
    }
    QStringList texts;
    if (std::cmp_equal(lines.size(), box.keysFired))
        texts << lines.join(u'\n') << lines.join(" · ");
    texts << (box.keysFired > 1 ? Tr::tr("%1 keys fire").arg(countText(box.keysFired)) : Tr::tr("fired"));
    texts.removeDuplicates();
    return texts;
}

QStringList WindowTexts::extra(std::span<const std::size_t> results) const {
    const StageHistory& history = m_run.history();
    const Result& front = history.results[results.front()];
    QStringList lines;
    for (const std::size_t index : results.first(results.size() <= kFewKeys ? results.size() : 0)) {
        const Result& result = history.results[index];
        const Window& window = history.windows[result.window];
        const bool again = window.firstFiring != index;
        const QString count = countText(result.count);
        if (m_namesKeys)
            lines << (result.early ? Tr::tr("%1 fires %2 early")
                      : again      ? Tr::tr("%1 fires again with %2")
                                   : Tr::tr("%1 fires %2"))
                         .arg(keyName(window.key), count);
        else
            lines << (result.early ? Tr::tr("fired early · count %1")
                      : again      ? Tr::tr("fired again · count %1")
                                   : Tr::tr("fired · count %1"))
                         .arg(count);
    }
    if (results.size() == 1)
        return m_namesKeys ? lines : bothWays(lines.front()) << Tr::tr("count %1").arg(countText(front.count));
    const QString all =
        (front.early ? Tr::tr("%1 early firings") : Tr::tr("%1 firings")).arg(countText(results.size()));
    return lines.isEmpty() ? QStringList{all} : QStringList{lines.join(u'\n'), all};
}

} // namespace wmlab
