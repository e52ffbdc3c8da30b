#include "app/panels/import/import_dialog.h"

#include "app/panels/import/job_page.h"
#include "app/panels/import/reading_page.h"
#include "app/widgets/task_bar.h"
#include "core/io/input_error.h"
#include "core/io/validation.h"

#include <QDialogButtonBox>
#include <QPushButton>
#include <QTabWidget>
#include <QVBoxLayout>

namespace wmlab {
namespace {

Settings firstSettings(const InputSource& source) {
    Scenario empty{Settings::forNewInput()};
    try {
        if (source.adjust)
            source.adjust(empty);
    } catch (const InputError&) {
        // Reading says the same, where it can be shown.
        return Settings::forNewInput();
    }
    return empty.settings;
}

} // namespace

ImportDialog::ImportDialog(const InputSource& source, const QString& problem, QWidget& parent)
    : QDialog(&parent), m_steps(new QTabWidget), m_reading(new ReadingPage(source)),
      m_job(new JobPage(firstSettings(source))) {
    setObjectName("import");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Import %1").arg(source.name));
    m_steps->addTab(m_reading, tr("&1  Columns and times"));
    m_steps->addTab(m_job, tr("&2  Your job"));
    for (QWidget* page : QList<QWidget*>{m_reading, m_job})
        page->setContentsMargins(10, 10, 10, 10);
    auto* progress = new TaskBar(m_tasks);
    progress->setObjectName("importProgress");
    connect(&m_tasks, &Tasks::failed, this, [this](const QString& message) {
        m_steps->setCurrentWidget(m_reading);
        m_reading->showProblem(message);
    });

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* step = buttons->addButton(QString(), QDialogButtonBox::ActionRole);
    QPushButton* open = buttons->addButton(tr("&Open"), QDialogButtonBox::AcceptRole);
    step->setObjectName("importStep");
    open->setObjectName("importOpen");
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_steps, 1);
    layout->addWidget(progress);
    layout->addWidget(buttons);

    const auto nameStep = [this, step] {
        step->setText(m_steps->currentIndex() == 0 ? tr("&Next: your job") : tr("&Back"));
    };
    nameStep();
    connect(m_steps, &QTabWidget::currentChanged, this, nameStep);
    connect(step, &QPushButton::clicked, this, [this, open] {
        m_steps->setCurrentIndex(1 - m_steps->currentIndex());
        (m_steps->currentIndex() == 1 ? static_cast<QWidget*>(m_job) : open)->setFocus();
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &ImportDialog::read);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    open->setDefault(true);
    open->setFocus();
    m_reading->showProblem(problem);
    const int em = fontMetrics().height();
    resize(QSize(54 * em, 33 * em).boundedTo(parent.size() - QSize(40, 60)));
}

void ImportDialog::done(int result) {
    m_tasks.cancelRead();
    QDialog::done(result);
}

void ImportDialog::read() {
    // The Enter that a field has just refused must not go on to open the file.
    if (m_job->takeRefusal())
        return;
    const InputSource& source = m_reading->source();
    m_tasks.read(tr("Reading %1…").arg(source.name),
                 [this, source, job = m_job->edit()](const Progress& progress) -> Worker::Then {
                     LoadedInput input = source.load(progress);
                     try {
                         if (source.adjust)
                             source.adjust(input.scenario);
                         if (!input.isScenario)
                             job(input.scenario);
                         validate(input.scenario);
                     } catch (const InputError& error) {
                         return [this, error] {
                             m_steps->setCurrentWidget(m_job);
                             m_job->showProblem(error.message());
                         };
                     }
                     return [this, input] {
                         accept();
                         emit loaded(input);
                     };
                 });
}

} // namespace wmlab
