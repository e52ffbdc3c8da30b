#include "app/panels/live/watch_window.h"

#include "app/document/workspace.h"
#include "app/views/watch/job_graph.h"
#include "app/views/watch/lag_chart.h"
#include "app/widgets/text_label.h"
#include "app/window/main_window.h"
#include "app/window/menus/live_actions.h"
#include "core/text/input_error.h"
#include "core/text/time_text.h"
#include "core/watch/observation_file.h"
#include "core/watch/planned_job.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>
#include <QSettings>

namespace wmlab {

WatchWindow& WatchWindow::of(MainWindow& window) {
    auto* found = window.findChild<WatchWindow*>();
    found = found != nullptr ? found : new WatchWindow(window);
    found->show();
    found->activateWindow();
    return *found;
}

WatchWindow::WatchWindow(MainWindow& window)
    : QDialog(&window), m_window(window), m_session(window.workspace().watch),
      m_address(new QLineEdit(QSettings().value("flinkAddress", "http://localhost:8081").toString())),
      m_jobs(new QComboBox), m_toggle(new QPushButton), m_save(new QPushButton(tr("Sa&ve…"))),
      m_toLab(new QPushButton(tr("&Try it in the lab…"))), m_problem(new TextLabel(TextLabel::Tone::Error)),
      m_title(new TextLabel), m_verdict(new TextLabel), m_note(new TextLabel(TextLabel::Tone::Muted)),
      m_graph(new JobGraphView), m_graphArea(new QScrollArea), m_shown(new QComboBox), m_chart(new LagChart) {
    setObjectName("watch");
    setWindowTitle(tr("A running Flink job, as observed"));
    setWindowFlag(Qt::WindowMaximizeButtonHint);
    for (const auto& [widget, name] :
         std::initializer_list<std::pair<QWidget*, const char*>>{{m_address, "watchAddress"},
                                                                 {m_jobs, "watchJob"},
                                                                 {m_toggle, "watchToggle"},
                                                                 {m_save, "watchSave"},
                                                                 {m_toLab, "watchToLab"},
                                                                 {m_problem, "watchProblem"},
                                                                 {m_title, "watchTitle"},
                                                                 {m_verdict, "watchVerdict"},
                                                                 {m_shown, "watchShown"}})
        widget->setObjectName(name);
    QFont bold = font();
    bold.setBold(true);
    m_title->setFont(bold);
    m_verdict->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_shown->setAccessibleName(tr("Whose lag is drawn"));
    m_graphArea->setWidget(m_graph);
    m_graphArea->setWidgetResizable(true);
    const int em = fontMetrics().height();
    for (QComboBox* list : {m_jobs, m_shown}) {
        list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        list->setMinimumContentsLength(18);
    }

    auto* words = new QWidget;
    auto* column = new QVBoxLayout(words);
    for (QWidget* widget : QList<QWidget*>{m_title, m_verdict, m_toLab, m_note})
        column->addWidget(widget);
    column->addStretch();
    auto* side = new QScrollArea;
    side->setWidget(words);
    side->setWidgetResizable(true);
    side->setFrameShape(QFrame::NoFrame);
    side->setFixedWidth(19 * em);
    auto* pictures = new QVBoxLayout;
    pictures->addWidget(m_graphArea);
    pictures->addWidget(m_shown);
    pictures->addWidget(m_chart, 1);
    auto* body = new QHBoxLayout;
    body->addLayout(pictures, 1);
    body->addWidget(side);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(makeControls());
    layout->addWidget(m_problem);
    layout->addLayout(body, 1);
    resize(QSize(72 * em, 38 * em).boundedTo(screen()->availableSize() * 0.92));

    connect(&m_session, &WatchSession::changed, this, &WatchWindow::refresh);
    connect(m_graph, &JobGraphView::chosen, this, &WatchWindow::choose);
    connect(m_shown, &QComboBox::activated, this, &WatchWindow::showSamples);
    connect(m_toLab, &QPushButton::clicked, this, [this] {
        const PlannedJob job = PlannedJob::of(*m_last);
        hide();
        askForTopics(m_window, job.topics, [job](Scenario& scenario) { job.applyTo(scenario); });
    });
    refresh();
}

QLayout* WatchWindow::makeControls() {
    auto* open = new QPushButton(tr("&Open…"));
    auto* row = new QHBoxLayout;
    for (const auto& [title, field] :
         {std::pair<QString, QWidget*>(tr("&Address"), m_address), std::pair<QString, QWidget*>(tr("&Job"), m_jobs)}) {
        auto* label = new QLabel(title);
        label->setBuddy(field);
        row->addWidget(label);
        row->addWidget(field, 1);
    }
    for (QPushButton* button : {m_toggle, m_save, open})
        row->addWidget(button);
    for (QPushButton* button : {m_toggle, m_save, open, m_toLab})
        button->setAutoDefault(false);
    connect(m_address, &QLineEdit::returnPressed, this, [this] { start(m_jobs->currentText()); });
    connect(m_toggle, &QPushButton::clicked, this,
            [this] { m_session.isWatching() ? m_session.stop() : start(m_jobs->currentText()); });
    connect(m_jobs, &QComboBox::textActivated, this, &WatchWindow::start);
    connect(m_save, &QPushButton::clicked, this, [this] { askForFile(true); });
    connect(open, &QPushButton::clicked, this, [this] { askForFile(false); });
    return row;
}

void WatchWindow::watch(const QString& address) {
    m_address->setText(address);
    start({});
}

void WatchWindow::openSamples(const QString& path) {
    m_session.open(path);
}

void WatchWindow::start(const QString& job) {
    m_session.start(m_address->text(), job);
}

void WatchWindow::reject() {
    m_session.stop();
    QDialog::reject();
}

void WatchWindow::refresh() {
    const Observation& observation = m_session.observation();
    m_toggle->setText(m_session.isWatching() ? tr("&Stop") : tr("&Watch"));
    m_problem->say(m_session.problem());
    if (m_jobs->currentText() != m_session.job() || m_jobs->count() != m_session.jobs().size()) {
        m_jobs->clear();
        m_jobs->addItems(m_session.jobs());
        m_jobs->setCurrentText(m_session.job());
    }
    const bool hasSamples = !observation.samples.empty();
    m_save->setEnabled(hasSamples);
    for (QWidget* widget : QList<QWidget*>{m_toLab, m_graphArea, m_shown})
        widget->setVisible(hasSamples);
    if (!hasSamples)
        return m_note->say(
            m_session.isWatching()
                ? tr("Waiting for Flink's metrics, which it fetches every 10 s.")
                : tr("Give the address of Flink's web page. It is only read, and nothing there is changed."));
    if (observation.samples.back() == m_last)
        return;
    const std::shared_ptr<const Sample> before = std::exchange(m_last, observation.samples.back());
    if (!before || before->job != m_last->job) {
        QSettings().setValue("flinkAddress", observation.address);
        m_shown->clear();
        m_shown->addItem(tr("Lag of each vertex"));
        for (const Vertex& vertex : m_last->job->vertices)
            m_shown->addItem(tr("Lag of the subtasks and splits of %1").arg(keyText(vertex.name.toStdString())));
        const Holdup holders = findHolders(observation);
        m_shown->setCurrentIndex(holders.heldBy.empty() ? 0
                                                        : static_cast<int>(holders.heldBy.front().gauges.vertex) + 1);
    }
    showSamples();
}

void WatchWindow::showSamples() {
    const Observation& observation = m_session.observation();
    const Holdup holders = findHolders(observation);
    const HoldersText text = describe(observation, holders);
    const bool isHeld = holders.state == Holdup::State::Stuck || holders.state == Holdup::State::Behind;
    m_title->setTone(isHeld ? TextLabel::Tone::Error : TextLabel::Tone::Plain);
    m_title->say(text.title);
    m_verdict->say(text.sentences.join("\n\n"));
    m_note->say(samplesText(observation));
    const auto vertex = static_cast<std::size_t>(m_shown->currentIndex() - 1);
    m_graph->present(observation, holders, vertex);
    m_graphArea->setFixedHeight(std::min(m_graph->minimumHeight() + fontMetrics().height(), height() * 2 / 5));
    m_chart->present(observation, m_shown->currentIndex() > 0 ? std::optional(vertex) : std::nullopt);
}

void WatchWindow::choose(std::size_t vertex) {
    m_shown->setCurrentIndex(static_cast<int>(vertex) + 1);
    showSamples();
    const QRect box = m_graph->boxOf(vertex);
    m_graphArea->ensureVisible(box.center().x(), box.center().y(), box.width() / 2, box.height() / 2);
}

void WatchWindow::askForFile(bool saves) {
    auto* dialog =
        new QFileDialog(this, saves ? tr("Save the samples") : tr("Open samples"), {}, tr("Samples (*.json)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(saves ? QFileDialog::AcceptSave : QFileDialog::AcceptOpen);
    dialog->setDefaultSuffix("json");
    connect(dialog, &QFileDialog::fileSelected, this, [this, saves](const QString& path) {
        try {
            saves ? saveObservation(m_session.observation(), path) : openSamples(path);
        } catch (const InputError& error) {
            m_problem->say(error.message());
        }
    });
    dialog->open();
}

} // namespace wmlab
