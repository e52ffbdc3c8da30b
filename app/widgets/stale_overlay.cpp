#include "app/widgets/stale_overlay.h"

#include "app/document/document.h"
#include "app/render/theme.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QPainter>

namespace wmlab {

StaleOverlay::StaleOverlay(const Document& document, QWidget& covered) : QWidget(&covered), m_document(document) {
    setObjectName("stale");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    m_delay.setSingleShot(true);
    connect(&m_delay, &QTimer::timeout, this, &StaleOverlay::cover);
    connect(&document, &Document::staleChanged, this, &StaleOverlay::refresh);
    connect(&document, &Document::runErrorChanged, this, &StaleOverlay::refresh);
    refresh();
}

void StaleOverlay::refresh() {
    if (!m_document.isStale()) {
        QCoreApplication::instance()->removeEventFilter(this);
        m_delay.stop();
        hide();
        return;
    }
    QCoreApplication::instance()->installEventFilter(this);
    if (m_document.hasFailed())
        cover();
    else
        m_delay.start(200);
}

void StaleOverlay::cover() {
    resize(parentWidget()->size());
    raise();
    show();
    update();
}

bool StaleOverlay::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize && watched == parent())
        resize(parentWidget()->size());
    const bool mayCopy =
        event->type() == QEvent::ContextMenu ||
        (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy));
    return mayCopy && watched->isWidgetType() && parentWidget()->isAncestorOf(static_cast<QWidget*>(watched));
}

void StaleOverlay::paintEvent(QPaintEvent* /*event*/) {
    const Theme theme = Theme::of(*this);
    QPainter painter(this);
    painter.fillRect(rect(), withAlpha(theme.background, 0.6));
    const QString text =
        m_document.hasFailed() ? tr("Out of date: the simulation failed") : tr("Out of date: simulating…");
    painter.setFont(theme.bold);
    const QRectF tag =
        painter.boundingRect(QRectF(0, 0, width(), height() / 2.0), Qt::AlignCenter, text).adjusted(-8, -4, 8, 4);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(m_document.hasFailed() ? theme.dropped : theme.muted);
    painter.drawRoundedRect(tag, 4, 4);
    painter.setPen(theme.background);
    painter.drawText(tag, Qt::AlignCenter, text);
}

} // namespace wmlab
