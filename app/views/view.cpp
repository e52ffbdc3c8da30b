#include "app/views/view.h"

#include "app/views/advice/advice_view.h"
#include "app/views/code/code_view.h"
#include "app/views/dataflow.h"
#include "app/views/number_line.h"
#include "app/views/time_plot/time_plot.h"
#include "app/widgets/theme.h"
#include "core/query/narration.h"

#include <QToolTip>

namespace wmlab {

void View::showDetails(Selection selection, const QPoint& globalPosition) {
    const Narrator narrator(*m_document.run());
    QString text;
    switch (selection.kind) {
    case Selection::Kind::None: QToolTip::hideText(); return;
    case Selection::Kind::Record: text = narrator.recordDetails(selection.index); break;
    case Selection::Kind::Window: text = narrator.windowDetails(selection.index, m_document.playhead()); break;
    case Selection::Kind::Step: text = narrator.stepDetails(selection.index); break;
    case Selection::Kind::Result:
        text =
            narrator.windowDetails(m_document.run()->history().results[selection.index].window, m_document.playhead());
        break;
    }
    QToolTip::showText(globalPosition, plainTip(text), this);
}

std::vector<ViewKind> viewKinds() {
    return {
        {"timeline", View::tr("Timeline"), [](Document& document) -> View* { return new TimePlot(document, false); }},
        {"lag", View::tr("Lag"), [](Document& document) -> View* { return new TimePlot(document, true); }},
        {"number-line", View::tr("Number line"), [](Document& document) -> View* { return new NumberLine(document); }},
        {"dataflow", View::tr("Dataflow"), [](Document& document) -> View* { return new Dataflow(document); }},
        {"advice", View::tr("Delay advice"), [](Document& document) -> View* { return new AdviceView(document); }},
        {"code", View::tr("Flink code"), [](Document& document) -> View* { return new CodeView(document); }},
    };
}

} // namespace wmlab
