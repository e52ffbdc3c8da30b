#include "app/panels/settings/script_panel.h"

#include "app/render/theme.h"
#include "app/widgets/building.h"
#include "app/widgets/code_edit.h"
#include "app/widgets/text_label.h"
#include "core/text/run_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFile>
#include <QMenu>
#include <QPushButton>
#include <QTextBlock>

namespace wmlab {

ScriptPanel::ScriptPanel(Document& document)
    : m_document(document), m_streams(new QComboBox), m_code(new CodeEdit(CodeLanguage::Lua)), m_status(new TextLabel) {
    setObjectName("scriptPanel");
    setNames(m_streams, "scriptStream", tr("Stream to edit"));
    m_streams->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    setNames(m_code, "script", tr("Lua generator"));
    m_code->installEventFilter(this);
    m_status->setObjectName("scriptStatus");
    m_status->setMargin(4);
    auto* templates = named("scriptTemplates", new QPushButton(tr("Templates")));
    templates->setMenu(makeTemplates());

    auto* top = new QHBoxLayout;
    top->setContentsMargins(4, 3, 4, 3);
    top->setSpacing(4);
    top->addWidget(new QLabel(tr("Lua generator")), 1);
    top->addWidget(m_streams);
    top->addWidget(templates);
    auto* layout = layoutWithoutMargins<QVBoxLayout>(this, 0);
    layout->addLayout(top);
    layout->addWidget(m_code, 1);
    layout->addWidget(m_status);

    connect(m_code, &QPlainTextEdit::textChanged, this, &ScriptPanel::commit);
    connect(m_streams, &QComboBox::activated, this, &ScriptPanel::refresh);
    connect(&document, &Document::scenarioChanged, this, &ScriptPanel::refresh);
    connect(&document, &Document::runErrorChanged, this, &ScriptPanel::showError);
    refresh();
}

QWidget& ScriptPanel::editor() const {
    return *m_code;
}

bool ScriptPanel::showsError() const {
    return isVisible() && m_document.runError() && m_document.runError()->kind != RunError::Kind::TooManyWindows;
}

QSize ScriptPanel::minimumSizeHint() const {
    return QWidget::minimumSizeHint().expandedTo({0, 8 * fontMetrics().height()});
}

QSize ScriptPanel::sizeHint() const {
    // Wide enough for a line of the templates, with its number.
    return {QFontMetrics(Theme::of(*this).mono).horizontalAdvance(QString(45, u'0')), 17 * fontMetrics().height()};
}

bool ScriptPanel::eventFilter(QObject* watched, QEvent* event) {
    // Everything that is typed until the editor loses the focus is one undo step.
    if (event->type() == QEvent::FocusOut)
        m_document.endGesture();
    return QWidget::eventFilter(watched, event);
}

QMenu* ScriptPanel::makeTemplates() {
    auto* menu = new QMenu(this);
    for (const auto& [file, title] : {std::pair{"periodic", tr("Periodic: largest timestamp minus delay")},
                                      {"punctuated", tr("Punctuated: a watermark after each event")},
                                      {"wall-clock", tr("Processing time minus delay")},
                                      {"marks-idle", tr("Marks itself idle after a special event")},
                                      {"wraps-around", tr("Broken: overflows")},
                                      {"never-updates", tr("Broken: never updates")}}) {
        menu->addAction(title, this, [this, path = QString(":/generators/%1.lua").arg(file)] {
            QFile source(path);
            source.open(QIODevice::ReadOnly);
            m_document.endGesture();
            // As an edit, so that undo brings the user's own script back.
            m_code->selectAll();
            m_code->insertPlainText(QString::fromUtf8(source.readAll()));
            m_code->moveCursor(QTextCursor::Start);
            m_code->setFocus();
            m_document.endGesture();
        });
    }
    return menu;
}

std::optional<std::size_t> ScriptPanel::stream() const {
    return m_scripted.empty() ? std::nullopt
                              : std::optional(m_scripted[static_cast<std::size_t>(m_streams->currentIndex())]);
}

void ScriptPanel::refresh() {
    const std::vector<Stream>& streams = m_document.settings().streams;
    std::vector<std::size_t> scripted;
    for (std::size_t index = 0; index < streams.size(); ++index) {
        if (streams[index].strategy.kind == StrategyKind::Script)
            scripted.push_back(index);
    }
    if (scripted != m_scripted) {
        m_scripted = scripted;
        m_streams->clear();
        for (const std::size_t index : scripted)
            m_streams->addItem(tr("Stream %1").arg(index));
    }
    m_streams->setVisible(streams.size() > 1);
    setEnabled(!scripted.empty());
    if (const std::string script = stream() ? streams[*stream()].strategy.script : ""; script != m_script) {
        m_script = script;
        m_loading = true;
        m_code->setPlainText(QString::fromStdString(script));
        m_text = m_code->toPlainText();
        m_loading = false;
    }
    showError();
}

void ScriptPanel::commit() {
    // The highlighter also sends textChanged, with the text as it was.
    if (m_loading || m_text == m_code->toPlainText() || !stream())
        return;
    m_text = m_code->toPlainText();
    // A scenario may not hold an empty script. A blank line is allowed, and its run says what is missing.
    m_script = m_text.isEmpty() ? "\n" : m_text.toStdString();
    Settings settings = m_document.settings();
    settings.streams[*stream()].strategy.script = m_script;
    m_document.editSettings(tr("Edit the script"), settings, "script");
}

void ScriptPanel::showError() {
    const std::optional<RunError>& error = m_document.runError();
    if (!error || error->kind == RunError::Kind::TooManyWindows) {
        m_code->markLines({}, CodeEdit::Mark::Error);
        m_status->setTone(TextLabel::Tone::Muted);
        m_status->say(tr("The simulation runs again as you type."));
        return;
    }
    const bool here = stream() == static_cast<std::size_t>(error->stream);
    const QString problem = describe(*error).problem();
    // An unfinished block is reported one line past the end.
    const int line = std::min(error->line, m_code->blockCount());
    m_code->markLines(here && line > 0 ? QList{line} : QList<int>(), CodeEdit::Mark::Error);
    if (here && line > 0 && !m_code->hasFocus())
        m_code->setTextCursor(QTextCursor(m_code->document()->findBlockByNumber(line - 1)));
    m_status->setTone(TextLabel::Tone::Error);
    if (!here)
        m_status->say(tr("Stream %1: %2").arg(QString::number(error->stream), problem));
    else if (line > 0)
        m_status->say(tr("Line %1: %2").arg(QString::number(line), problem));
    else
        m_status->say(problem);
}

} // namespace wmlab
