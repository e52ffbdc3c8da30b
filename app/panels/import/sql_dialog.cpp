#include "app/panels/import/sql_dialog.h"

#include "app/widgets/building.h"
#include "app/widgets/code_edit.h"
#include "app/widgets/text_label.h"
#include "core/text/input_error.h"
#include "core/text/run_text.h"
#include "core/text/time_text.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QScreen>
#include <QVBoxLayout>

namespace wmlab {

SqlDialog::SqlDialog(const QString& script, std::optional<int> query, QWidget& parent)
    : QDialog(&parent), m_script(new CodeEdit(CodeLanguage::Sql)), m_query(new QComboBox), m_summary(new TextLabel),
      m_notes(new QPlainTextEdit), m_use(new QPushButton(tr("&Use this job"))), m_wanted(query) {
    setObjectName("sqlDialog");
    setWindowTitle(tr("Paste SQL"));
    setAttribute(Qt::WA_DeleteOnClose);
    setNames(m_script, "sqlScript", tr("Flink SQL script"));
    m_script->setPlaceholderText(tr("Paste the CREATE TABLE statements and the query."));
    m_script->setPlainText(script);
    setNames(m_query, "sqlQuery", tr("Query"));
    m_query->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_summary->setObjectName("sqlVerdict");
    setNames(m_notes, "sqlNotes", tr("Parts of the script that are not run"));
    m_notes->setReadOnly(true);
    m_notes->setMaximumHeight(5 * fontMetrics().height());
    m_use->setObjectName("useSql");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_use, QDialogButtonBox::AcceptRole);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_script, 1);
    addWidgets(layout, {m_query, m_summary, m_notes, buttons});
    resize(QSize(860, 680).boundedTo(screen()->availableSize() * 0.88));

    m_pause.setSingleShot(true);
    m_pause.setInterval(150);
    connect(m_script, &QPlainTextEdit::textChanged, &m_pause, qOverload<>(&QTimer::start));
    connect(&m_pause, &QTimer::timeout, this, &SqlDialog::read);
    connect(m_query, &QComboBox::activated, this, [this](int index) {
        m_wanted = index;
        showQuery();
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &SqlDialog::use);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    read();
}

void SqlDialog::read() {
    m_pause.stop();
    m_queries.clear();
    m_query->clear();
    m_query->hide();
    const QString script = m_script->toPlainText();
    try {
        m_queries = sqlQueries(script);
    } catch (const InputError& error) {
        return refuse(error);
    }
    for (const SqlQuery& query : m_queries)
        m_query->addItem(tr("Line %1: %2").arg(QString::number(query.line), query.excerpt.left(100)));
    m_query->setCurrentIndex(m_wanted && *m_wanted < m_query->count() ? *m_wanted : usualQuery(m_queries));
    m_query->setVisible(m_queries.size() > 1);
    showQuery();
}

void SqlDialog::refuse(const InputError& error) {
    m_summary->setTone(TextLabel::Tone::Error);
    m_summary->say(m_script->toPlainText().trimmed().isEmpty() ? QString() : error.message());
    m_notes->hide();
    m_use->setEnabled(false);
    const std::optional<LineNumber> line = error.place<LineNumber>();
    m_script->markLines(line ? QList<int>{static_cast<int>(line->number)} : QList<int>(), CodeEdit::Mark::Error);
}

void SqlDialog::showQuery() {
    const SqlQuery& query = m_queries[static_cast<std::size_t>(m_query->currentIndex())];
    if (!query.job)
        return refuse(*query.refusal);
    QStringList tables;
    for (const SqlInput& input : query.job->inputs)
        tables << tr("%1 (watermark delay %2)").arg(input.columns.name, durationText(input.strategy.delay));
    QStringList parts{tables.join(" + ")};
    std::ranges::transform(query.job->stages, std::back_inserter(parts), stageText);
    m_summary->setTone(TextLabel::Tone::Plain);
    m_summary->say(parts.join(" → "));
    const LeftOut& leftOut = query.job->leftOut;
    QStringList notes = QStringList{leftOut.warning()} + query.job->notes + leftOut.otherTexts();
    notes.removeAll({});
    m_notes->setPlainText(notes.join(u'\n'));
    m_notes->setVisible(!notes.isEmpty());
    m_use->setEnabled(true);
    m_script->markLines({query.line}, CodeEdit::Mark::Change);
}

void SqlDialog::use() {
    if (m_pause.isActive())
        read();
    if (!m_use->isEnabled())
        return;
    emit chosen(sqlJob(m_script->toPlainText(), m_query->currentIndex()));
    accept();
}

} // namespace wmlab
