#include "app/lessons/lesson_editor.h"

#include "app/lessons/lesson_fields.h"
#include "app/lessons/step_form.h"
#include "app/widgets/building.h"
#include "app/widgets/icon_button.h"
#include "app/widgets/text_label.h"
#include "core/lessons/prepare.h"

#include <QApplication>
#include <QBoxLayout>
#include <QFileInfo>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QTabBar>

namespace wmlab {
namespace {

QToolButton* addEditorButton(QBoxLayout& row, const char* name, const QString& face, const QString& tip,
                             const std::function<void()>& act) {
    QToolButton* button = iconButton(name, face, tip);
    QObject::connect(button, &QToolButton::clicked, button, act);
    row.addWidget(button);
    return button;
}

} // namespace

LessonEditor::LessonEditor(LessonDraft& draft, Document& document)
    : m_draft(draft), m_fields(new LessonFields(draft, this)), m_name(new TextLabel), m_steps(new QListWidget),
      m_languages(new QTabBar), m_stepForm(new StepForm(draft, document, *m_fields)) {
    m_name->setWordWrap(false);
    m_name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setNames(m_steps, "draftSteps", tr("Steps"));
    m_steps->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_steps->setMinimumHeight(4 * fontMetrics().height() + 8);
    m_steps->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setNames(m_languages, "draftLanguages", tr("Language of the texts"));

    auto* forms = new QWidget;
    auto* formRows = layoutWithoutMargins<QVBoxLayout>(forms);
    formRows->addWidget(makeHeadingForm());
    formRows->addWidget(m_stepForm);
    auto* scroll = new QScrollArea;
    scroll->setWidget(forms);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 2, 6, 4);
    layout->setSpacing(4);
    layout->addLayout(makeTools());
    layout->addWidget(m_steps, 1);
    layout->addLayout(makeListButtons());
    layout->addWidget(m_languages);
    layout->addWidget(scroll, 5);

    connect(m_steps, &QListWidget::currentRowChanged, this, [this](int row) {
        emit placeRequested({row > 0 ? std::optional<std::size_t>(row - 1) : std::nullopt});
        // While a question about leaving the step is open, the list goes back to that step.
        QMetaObject::invokeMethod(this, &LessonEditor::refresh, Qt::QueuedConnection);
    });
    connect(m_stepForm, &StepForm::pageRequested, this, [this](bool reveal) {
        emit placeRequested({m_draft.place().step, reveal});
    });
    connect(m_languages, &QTabBar::currentChanged, this, [this](int index) {
        m_fields->setLanguage(m_languages->tabData(index).toString());
        m_stepForm->preview();
        refresh();
    });
    connect(m_stepForm, &StepForm::currentViewRequested, this, &LessonEditor::currentViewRequested);
    connect(&draft, &LessonDraft::changed, this, &LessonEditor::refresh);
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget* /*before*/, QWidget* now) {
        if (isAncestorOf(now))
            now->installEventFilter(this);
    });
    // After a change of language, a draft may be open already.
    emit draft.changed();
}

void LessonEditor::focusStepText() {
    m_stepForm->setFocus();
}

QSize LessonEditor::sizeHint() const {
    return {27 * fontInfo().pixelSize(), 40 * fontInfo().pixelSize()};
}

QLayout* LessonEditor::makeTools() {
    QUndoStack& undo = m_draft.undoStack();
    auto* row = new QHBoxLayout;
    row->setSpacing(0);
    row->addWidget(m_name, 1);
    QToolButton* back = addEditorButton(*row, "draftUndo", "undo", tr("Undo in the lesson"), [&undo] { undo.undo(); });
    QToolButton* again = addEditorButton(*row, "draftRedo", "redo", tr("Redo in the lesson"), [&undo] { undo.redo(); });
    connect(&m_draft, &LessonDraft::changed, this, [=, &undo] {
        back->setEnabled(undo.canUndo());
        again->setEnabled(undo.canRedo());
    });
    addEditorButton(*row, "draftSave", "save", tr("Save the lesson"), [this] { emit saveRequested(); });
    addEditorButton(*row, "draftPlay", "play", tr("Play the lesson from this step"), [this] { emit playRequested(); });
    addEditorButton(*row, "draftClose", "×", tr("Close the editor"), [this] { emit closeRequested(); });
    return row;
}

QLayout* LessonEditor::makeListButtons() {
    auto* add = named("draftAdd", new QPushButton(tr("Add the current view as a step")));
    connect(add, &QPushButton::clicked, this, &LessonEditor::addRequested);
    auto* row = new QHBoxLayout;
    row->addWidget(add, 1);
    const QList<QWidget*> ofStep{
        addEditorButton(*row, "draftUp", "↑", tr("Move the step up"), [this] { m_draft.moveStep(-1); }),
        addEditorButton(*row, "draftDown", "↓", tr("Move the step down"), [this] { m_draft.moveStep(1); }),
        addEditorButton(*row, "draftRemove", "−", tr("Remove the step"), [this] { m_draft.removeStep(); })};
    connect(&m_draft, &LessonDraft::changed, this, [this, ofStep] {
        for (QWidget* button : ofStep)
            button->setEnabled(m_draft.step() != nullptr);
    });
    return row;
}

QWidget* LessonEditor::makeHeadingForm() {
    auto* form = new QWidget;
    auto* layout = layoutWithoutMargins<QVBoxLayout>(form);
    layout->addWidget(m_fields->line("draftTitle", tr("Title"), [](Lesson& lesson) { return &lesson.title; }));
    layout->addWidget(
        m_fields->line("draftSubject", tr("Subject (optional)"), [](Lesson& lesson) { return &lesson.subject; }));
    layout->addWidget(m_fields->lines("draftRecap", tr("The summary at the end of the lesson. Homework shows it too."),
                                      4, [](Lesson& lesson) { return &lesson.recap; }),
                      1);
    connect(&m_draft, &LessonDraft::changed, form, [this, form] { form->setVisible(m_draft.step() == nullptr); });
    return form;
}

bool LessonEditor::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
        return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    const bool redoes = key->matches(QKeySequence::Redo) || key->keyCombination() == (Qt::CTRL | Qt::Key_Y);
    if (!redoes && !key->matches(QKeySequence::Undo) && !key->matches(QKeySequence::Save))
        return false;
    event->accept();
    if (event->type() == QEvent::ShortcutOverride)
        return true;
    if (redoes)
        m_draft.undoStack().redo();
    else if (key->matches(QKeySequence::Undo))
        m_draft.undoStack().undo();
    else
        emit saveRequested();
    return true;
}

void LessonEditor::refresh() {
    const QString name = m_draft.path().isEmpty() ? tr("New lesson") : QFileInfo(m_draft.path()).fileName();
    m_name->say(m_draft.isModified() ? name + u'*' : name);
    const Lesson& lesson = m_draft.lesson();
    const auto brief = [this](const LessonText& text) { return text.in(m_fields->language()).left(100).simplified(); };
    QStringList rows{tr("Title and summary: %1").arg(brief(lesson.title))};
    for (const LessonStep& step : lesson.steps) {
        QString row = "%1. %2";
        if (step.prediction)
            row = tr("%1. Prediction: %2");
        else if (step.task)
            row = tr("%1. Task: %2");
        rows << row.arg(QString::number(rows.size()), brief(step.page.text));
    }
    // The items stay, since this may run in the middle of a click on one.
    const QSignalBlocker quiet(m_steps);
    while (m_steps->count() > rows.size())
        delete m_steps->takeItem(m_steps->count() - 1);
    m_steps->addItems(rows.mid(m_steps->count()));
    for (int row = 0; row < rows.size(); ++row)
        m_steps->item(row)->setText(rows[row]);
    m_steps->setCurrentRow(m_draft.place().step ? static_cast<int>(*m_draft.place().step) + 1 : 0);
    listLanguages();
}

void LessonEditor::listLanguages() {
    const QSignalBlocker quiet(m_languages);
    QStringList listed;
    for (int index = 0; index < m_languages->count(); ++index)
        listed << m_languages->tabData(index).toString();
    for (const QString& code : QStringList{"en", "zh"} + languagesOf(m_draft.lesson())) {
        if (!listed.contains(code)) {
            m_languages->setTabData(m_languages->addTab(languageName(code)), code);
            listed << code;
        }
    }
    m_languages->setCurrentIndex(static_cast<int>(listed.indexOf(m_fields->language())));
}

} // namespace wmlab
