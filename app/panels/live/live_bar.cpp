#include "app/panels/live/live_bar.h"

#include "app/document/document.h"
#include "app/document/live/live_session.h"
#include "app/panels/live/generator_controls.h"
#include "app/widgets/building.h"
#include "app/widgets/text_label.h"
#include "app/widgets/user_text.h"
#include "core/text/time_text.h"
#include "core/text/tr.h"

#include <QAction>
#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QToolButton>

namespace wmlab {
namespace {

QString describe(const BadLine& bad) {
    return bad.line == 0 ? Tr::tr("A record of “%1”: %2").arg(bad.text, bad.cause)
                         : Tr::tr("Line %1, “%2”: %3").arg(countText(bad.line), bad.text, bad.cause);
}

} // namespace

LiveBar::LiveBar(LiveSession& session, Document& document, const QList<QAction*>& commands)
    : m_session(session), m_document(document), m_status(new TextLabel), m_counts(new QLabel),
      m_badCount(new QToolButton), m_lastBad(new TextLabel(TextLabel::Tone::Error)) {
    m_status->setObjectName("liveStatus");
    m_counts->setObjectName("liveCounts");
    m_badCount->setObjectName("badLines");
    m_lastBad->setObjectName("lastBadLine");
    auto* row = new QHBoxLayout;
    row->addWidget(m_status, 1);
    row->addWidget(m_counts);
    row->addWidget(m_badCount);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 2, 8, 2);
    layout->setSpacing(2);
    layout->addLayout(row);
    layout->addWidget(m_lastBad);
    for (QAction* command : commands) {
        auto* button = named(command->objectName() + "Button", new QToolButton);
        button->setDefaultAction(command);
        row->addWidget(button);
        button->setVisible(command->isEnabled());
        connect(command, &QAction::enabledChanged, button, &QWidget::setVisible);
    }
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    // One line each, so that a new message does not move the views.
    for (TextLabel* label : {m_status, m_lastBad}) {
        label->setWordWrap(false);
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }

    connect(m_badCount, &QToolButton::clicked, this, &LiveBar::listBadLines);
    connect(&session, &LiveSession::stateChanged, this, &LiveBar::rebuild);
    connect(&session, &LiveSession::progressed, this, &LiveBar::refresh);
    rebuild();
}

void LiveBar::rebuild() {
    // Deleted later, since this may be running inside a click on its Restart button.
    if (m_generator != nullptr) {
        m_generator->setEnabled(false);
        m_generator->setParent(nullptr);
        m_generator->deleteLater();
        m_generator = nullptr;
    }
    if (EventGenerator* generator = m_session.generator()) {
        m_generator = new GeneratorControls(generator->controls(), m_session.request().seed);
        layout()->addWidget(m_generator);
        connect(m_generator, &GeneratorControls::restartRequested, this, &LiveBar::restartRequested);
    }
    m_counted = m_document.scenario().input.size();
    m_rate = 0;
    m_sinceCounted.start();
    refresh();
}

void LiveBar::refresh() {
    const auto fit = [](TextLabel& label, const QString& text) {
        label.say(label.isVisible() ? label.fontMetrics().elidedText(text, Qt::ElideRight, label.width()) : text);
        label.setToolTip(plainTip(text));
    };
    const SourceStatus& status = m_session.status();
    const bool isTrouble = status.state == SourceStatus::State::Retrying || status.state == SourceStatus::State::Failed;
    m_status->setTone(isTrouble ? TextLabel::Tone::Error : TextLabel::Tone::Plain);
    fit(*m_status, isTrouble ? status.text : (QStringList(status.text) + status.notices).join(u' '));

    const std::size_t records = m_document.scenario().input.size();
    if (m_sinceCounted.elapsed() >= kSecond) {
        const auto added = static_cast<double>(records - std::exchange(m_counted, records));
        m_rate =
            static_cast<std::size_t>(std::llround(added * kSecond / static_cast<double>(m_sinceCounted.restart())));
    }
    if (!m_session.isActive())
        m_counts->clear();
    else if (m_rate > 1)
        m_counts->setText(tr("Records: %1 (%2 per second)").arg(countText(records), countText(m_rate)));
    else
        m_counts->setText(tr("Records: %1").arg(countText(records)));
    m_badCount->setText(tr("Bad lines: %1").arg(countText(m_session.badLineCount())));
    m_badCount->setVisible(m_session.badLineCount() > 0);
    fit(*m_lastBad, m_session.badLines().isEmpty() ? QString() : describe(m_session.badLines().back()));
}

void LiveBar::listBadLines() {
    QStringList lines;
    for (const BadLine& bad : m_session.badLines())
        lines << describe(bad);
    auto* dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("The latest bad lines"));
    auto* text = named("badLineList", new QPlainTextEdit(lines.join(u'\n')));
    text->setReadOnly(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(text);
    layout->addWidget(buttons);
    dialog->resize(window()->size() * 2 / 3);
    dialog->open();
}

} // namespace wmlab
