#include "app/views/view.h"

#include "app/views/advice/advice_view.h"
#include "app/views/animated_view.h"
#include "app/views/code/code_view.h"
#include "app/views/dataflow.h"
#include "app/views/number_line.h"
#include "app/views/time_plot/time_plot.h"
#include "app/widgets/theme.h"
#include "core/io/time_text.h"
#include "core/query/narration.h"

#include <QPainter>
#include <QToolTip>

namespace wmlab {
namespace {

template <bool kLag>
ViewKind timePlotKind(const QString& id, const QString& title) {
    return {id, title, [](Document& document) -> View* { return new TimePlot(document, kLag); },
            [](QPainter& painter, const Run& run, const ViewState& state, const Moment& moment, HitMap& hits) {
                TimePlotPainter(kLag).paint(painter, run, state, moment, hits);
            }};
}

template <AnimatedView::Paint kPaint>
ViewKind animatedKind(const QString& id, const QString& title) {
    return {id, title, [](Document& document) -> View* { return new AnimatedView(document, kPaint); }, kPaint};
}

void paintUsualAdvice(QPainter& painter, const Run& run, const ViewState& state, const Moment& /*moment*/,
                      HitMap& /*hits*/) {
    AdvicePainter().paint(painter, run, state, {.advice = advise(run, LateTarget::parse(kUsualLateTarget))});
}

} // namespace

PaintedView::PaintedView(Document& document) : View(document) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(320, 200);
    connect(&document, &Document::runChanged, this, [this] { m_hits.clear(); });
    connect(&document, &Document::displayChanged, this, qOverload<>(&QWidget::update));
    connect(&document, &Document::runErrorChanged, this, qOverload<>(&QWidget::update));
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
            shown.pin().compared(),
            shown.pin().mode(),
            hint};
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
    case Item::Kind::Window: text = narrator.windowDetails(selection.index, document().playhead()); break;
    case Item::Kind::Step: text = narrator.stepDetails(selection.index); break;
    case Item::Kind::Result:
        text =
            narrator.windowDetails(document().run()->history().results[selection.index].window, document().playhead());
        break;
    }
    QToolTip::showText(globalPosition, plainTip(text), this);
}

std::vector<ViewKind> viewKinds() {
    return {
        timePlotKind<false>("timeline", View::tr("Timeline")),
        timePlotKind<true>("lag", View::tr("Lag")),
        animatedKind<paintNumberLine>("number-line", View::tr("Number line")),
        animatedKind<paintDataflow>("dataflow", View::tr("Dataflow")),
        {"advice", View::tr("Delay advice"), [](Document& document) -> View* { return new AdviceView(document); },
         paintUsualAdvice},
        {"code", View::tr("Flink code"), [](Document& document) -> View* { return new CodeView(document); }, nullptr},
    };
}

ViewKind viewKind(const QString& id) {
    const std::vector<ViewKind> kinds = viewKinds();
    return *std::ranges::find(kinds, id, &ViewKind::id);
}

} // namespace wmlab
