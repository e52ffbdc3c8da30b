#include "app/widgets/message_bar.h"

#include <QHBoxLayout>
#include <QToolButton>

namespace wmlab {

MessageBar::MessageBar(QWidget* parent) : QFrame(parent), m_label(new TextLabel) {
    setObjectName("messages");
    setFrameShape(QFrame::StyledPanel);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    auto* close = new QToolButton;
    close->setObjectName("dismiss");
    close->setText(tr("Close"));
    connect(close, &QToolButton::clicked, this, &MessageBar::dismiss);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 4, 4, 4);
    layout->addWidget(m_label, 1);
    layout->addWidget(close, 0, Qt::AlignTop);
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);

    // Notices give their room back to the view. Errors stay.
    m_expiry.setSingleShot(true);
    m_expiry.setInterval(20'000);
    connect(&m_expiry, &QTimer::timeout, this, &MessageBar::dismiss);
    hide();
}

void MessageBar::showNotice(const QString& text) {
    present(text, TextLabel::Tone::Plain);
    m_expiry.start();
}

void MessageBar::dismissNotice() {
    if (m_expiry.isActive())
        dismiss();
}

void MessageBar::present(const QString& text, TextLabel::Tone tone) {
    m_expiry.stop();
    m_label->setTone(tone);
    m_label->say(text);
    setVisible(!text.isEmpty());
}

} // namespace wmlab
