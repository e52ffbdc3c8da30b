#include "app/views/view.h"

#include "app/render/dataflow/dataflow.h"
#include "app/render/theme.h"
#include "app/views/advice_view.h"
#include "app/views/animated_view.h"
#include "app/views/code_view.h"
#include "app/views/number_line_view.h"
#include "app/views/state_view.h"
#include "app/views/time_plot/time_plot.h"
#include "app/widgets/user_text.h"
#include "core/engine/summary.h"
#include "core/query/naming.h"
#include "core/query/narration.h"
#include "core/query/windows.h"
#include "core/text/time_text.h"

#include <QPainter>
#include <QToolTip>

namespace wmlab {
namespace {

template <bool kLag>
ViewKind timePlotKind(const QString& id, const QString& title) {
    return {id, title, [](Document& document) -> View* { return new TimePlot(document, kLag); },
            [](QPainter& painter, const Run& run, const ViewState& state, const ViewMoment& moment, HitMap& hits) {
                TimePlotPainter(kLag).paint(painter, run, state, moment, hits);
            }};
}

class DataflowView : public AnimatedView {
public:
    using AnimatedView::AnimatedView;

protected:
    void paint(QPainter& painter, const ViewState& state, const ViewMoment& moment, HitMap& hits) override {
        paintDataflow(painter, *document().run(), state, moment, hits);
    }
};

void paintUsualAdvice(QPainter& painter, const Run& run, const ViewState& state, const ViewMoment& /*moment*/,
                      HitMap& /*hits*/) {
    AdvicePainter().paint(painter, run, state, {.advice = advise(run, LateTarget::parse(kUsualLateTarget))});
}

} // namespace

QString summaryOf(const Run& run, Millis playhead) {
    const TimeText text(run.scenario());
    const StageCounts tally = countsAt(run, playhead);
    QString summary = PaintedView::tr("At %1. Events: %2. Fired: %3. Late: %4. Open: %5.")
                          .arg(text.time(playhead), countText(tally.events), countText(tally.fired),
                               countText(tally.late), countText(tally.open));
    if (run.settings().time == TimeCharacteristic::Processing)
        return summary;
    const std::optional<Lane> holder = holderAt(run, playhead);
    const QString watermark = text.time(run.watermarkAt(playhead));
    return summary + u' ' +
           (holder ? PaintedView::tr("Watermark: %1, held by %2.").arg(watermark, laneName(run, *holder))
                   : PaintedView::tr("Watermark: %1.").arg(watermark));
}

PaintedView::PaintedView(Document& document) : View(document) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(320, 200);
    connect(&document, &Document::runChanged, this, [this] { m_hits.clear(); });
    connect(&document, &Document::displayChanged, this, qOverload<>(&QWidget::update));
    connect(&document, &Document::runErrorChanged, this, qOverload<>(&QWidget::update));
    const auto describe = [this, &document] {
        setAccessibleDescription(summaryOf(*document.run(), document.playhead()));
    };
    connect(&document, &Document::displayChanged, this, describe);
    describe();
}

ViewState PaintedView::state() const {
    const Document& shown = document();
    const QString hint =
        shown.isRunning() && !shown.isLive() ? QString()
        : shown.hasFailed()
            ? tr("The run failed, so nothing is drawn. Records kept: %1.").arg(countText(shown.scenario().input.size()))
            : tr("Type an event below, such as a 15, or open a recording.");
    return {size(),
            Theme::of(*this),
            shown.selection(),
            shown.keyFilter(),
            shown.showsFuture(),
            shown.isLive(),
            shown.baseline().compared(),
            shown.baseline().mode(),
            hint,
            shown.colourBy()};
}

void PaintedView::paintStill(QPainter& painter) {
    HitMap unused;
    paint(painter, state(), {document().playhead()}, unused);
}

void PaintedView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    m_hits.clear();
    paint(painter, state(), {document().playhead(), flights()}, m_hits);
}

void PaintedView::showDetails(Item selection, const QPoint& globalPosition) {
    const Narrator narrator(*document().run());
    QString text;
    switch (selection.kind) {
    case Item::Kind::None: QToolTip::hideText(); return;
    case Item::Kind::Record: text = narrator.recordDetails(selection.index); break;
    case Item::Kind::Step: text = narrator.stepDetails(selection.index); break;
    case Item::Kind::Match: text = narrator.match(selection.index); break;
    case Item::Kind::Window:
    case Item::Kind::Result:
        text = narrator.windowDetails(*windowOf(*document().run(), selection), document().playhead());
        break;
    }
    QToolTip::showText(globalPosition, plainTip(text), this);
}

std::vector<ViewKind> viewKinds() {
    return {
        timePlotKind<false>("timeline", View::tr("Timeline")),
        timePlotKind<true>("lag", View::tr("Lag")),
        {"number-line", View::tr("Number line"),
         [](Document& document) -> View* { return new NumberLineView(document); },
         [](QPainter& painter, const Run& run, const ViewState& state, const ViewMoment& moment, HitMap& hits) {
             paintNumberLine(painter, run, state, moment, hits);
         }},
        {"dataflow", View::tr("Dataflow"), [](Document& document) -> View* { return new DataflowView(document); },
         paintDataflow},
        {"advice", View::tr("Delay advice"), [](Document& document) -> View* { return new AdviceView(document); },
         paintUsualAdvice},
        {"code", View::tr("Flink code"), [](Document& document) -> View* { return new CodeView(document); }, nullptr},
        {"state", View::tr("State"), [](Document& document) -> View* { return new StateView(document); },
         [](QPainter& painter, const Run& run, const ViewState& state, const ViewMoment& moment, HitMap& /*hits*/) {
             StatePainter().paint(painter, run, state, moment);
         }},
    };
}

ViewKind viewKind(const QString& id) {
    const std::vector<ViewKind> kinds = viewKinds();
    return *std::ranges::find(kinds, id, &ViewKind::id);
}

} // namespace wmlab
