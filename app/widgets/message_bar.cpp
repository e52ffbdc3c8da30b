#include "app/widgets/message_bar.h"

#include "core/io/input_error.h"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QToolButton>

namespace wmlab {

MessageBar::MessageBar(QWidget* parent)
    : QFrame(parent), m_label(new TextLabel), m_progress(new QProgressBar), m_close(new QToolButton) {
    setObjectName("messages");
    setFrameShape(QFrame::StyledPanel);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 4, 4, 4);
    layout->addWidget(m_label, 2);
    layout->addWidget(m_progress, 1);
    layout->addWidget(m_close, 0, Qt::AlignTop);
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_close->setObjectName("dismiss");
    connect(m_close, &QToolButton::clicked, this, &MessageBar::dismiss);

    // Work that is over before the first poll is never shown.
    m_poll.setInterval(100);
    connect(&m_poll, &QTimer::timeout, this, [this] {
        present(m_taskTitle, TextLabel::Tone::Plain);
        m_progress->setValue(static_cast<int>(m_share * m_progress->maximum()));
        m_progress->show();
        m_close->setText(tr("Cancel"));
    });
    // Notices give their room back to the view. Errors stay.
    m_expiry.setSingleShot(true);
    m_expiry.setInterval(20'000);
    connect(&m_expiry, &QTimer::timeout, this, [this] { present({}, TextLabel::Tone::Plain); });
    hide();
}

void MessageBar::showNotice(const QString& text) {
    present(text, TextLabel::Tone::Plain);
    m_expiry.start();
}

void MessageBar::showError(const QString& text) {
    present(text, TextLabel::Tone::Error);
}

void MessageBar::dismiss() {
    m_worker.cancel();
    m_poll.stop();
    showNotice({});
}

void MessageBar::present(const QString& text, TextLabel::Tone tone) {
    m_expiry.stop();
    m_label->setTone(tone);
    m_label->say(text);
    m_progress->hide();
    m_close->setText(tr("Close"));
    setVisible(!text.isEmpty());
}

void MessageBar::runTask(const QString& title, std::function<Worker::Then(const Progress&)> work) {
    m_taskTitle = title;
    m_share = 0;
    m_poll.start();
    m_worker.replace([this, work = std::move(work)](const std::stop_token& stop) -> Worker::Then {
        Worker::Then then;
        try {
            then = work({stop, [this](double share) { m_share = share; }});
        } catch (const InputError& error) {
            then = [this, error] { showError(error.message()); };
        }
        return [this, then] {
            dismiss();
            try {
                if (then)
                    then();
            } catch (const InputError& error) {
                showError(error.message());
            }
        };
    });
}

} // namespace wmlab
