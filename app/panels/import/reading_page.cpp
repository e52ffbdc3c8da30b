#include "app/panels/import/reading_page.h"

#include "app/widgets/text_label.h"
#include "app/widgets/theme.h"
#include "core/io/time_text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QRegularExpression>
#include <QTableWidget>

namespace wmlab {
namespace {

constexpr int kControlsPerRow = 3;
/// A table of thousands of columns would take long to fill. All can still be given a role.
constexpr qsizetype kShownColumns = 200;

QComboBox* narrowBox() {
    auto* box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(10);
    return box;
}

} // namespace

ReadingPage::ReadingPage(InputSource source)
    : m_source(std::move(source)), m_grid(new QGridLayout), m_table(new QTableWidget),
      m_notices(new TextLabel(TextLabel::Tone::Muted)), m_problem(new TextLabel(TextLabel::Tone::Error)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addLayout(m_grid);

    addRole("ts", tr("Event time"), &ColumnChoice::ts);
    addRole("key", tr("Key"), &ColumnChoice::key);
    addRole("value", tr("Value"), &ColumnChoice::value);
    addRole("arrival", tr("Arrival"), &ColumnChoice::arrival);
    addRole("partition", tr("Partition"), &ColumnChoice::partition);
    addRole("stream", tr("Stream"), &ColumnChoice::stream);
    addUnit("unit", tr("Time unit"), &ReadOptions::unit);
    addUnit("arrival-unit", tr("Arrival unit"), &ReadOptions::arrivalUnit);
    addText("time-format", tr("Time format"), tr("automatic"),
            {"dd/MM/yyyy HH:mm:ss", "MM/dd/yyyy HH:mm:ss", "dd/MM/yyyy HH:mm", "MM/dd/yyyy HH:mm", "yyyyMMddHHmmss"},
            &ReadOptions::timeFormat);
    QStringList zones;
    for (const QByteArray& zone : QTimeZone::availableTimeZoneIds())
        zones << QString::fromLatin1(zone);
    addText("zone", tr("Time zone"), "UTC", zones, &ReadOptions::zone);
    addText("encoding", tr("Encoding"), "UTF-8",
            {"UTF-8", "GB18030", "Big5", "Shift_JIS", "windows-1252", "UTF-16LE", "UTF-16BE"}, &ReadOptions::encoding);
    auto* skip = new QCheckBox(tr("Skip bad rows"));
    skip->setChecked(m_source.options.skipBad);
    addControl("skip-bad", skip->text(), skip);
    connect(skip, &QCheckBox::toggled, this, [this](bool on) {
        m_source.options.skipBad = on;
        choicesChanged();
    });

    m_table->setObjectName("importPreview");
    m_table->setAccessibleName(tr("Preview"));
    m_table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->setTabKeyNavigation(false);
    m_table->setWordWrap(false);
    m_table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->horizontalHeader()->setMaximumSectionSize(20 * fontMetrics().height());
    m_table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    m_notices->setObjectName("importNotices");
    m_problem->setObjectName("importProblem");
    layout->addWidget(m_table, 1);
    layout->addWidget(m_notices);
    layout->addWidget(m_problem);
    refresh();
}

void ReadingPage::addControl(const QString& flag, const QString& title, QWidget* control) {
    const int row = static_cast<int>(m_titles.size()) / kControlsPerRow;
    const int column = static_cast<int>(m_titles.size()) % kControlsPerRow * 2;
    if (qobject_cast<QCheckBox*>(control) == nullptr)
        m_grid->addWidget(new QLabel(title), row, column, Qt::AlignRight);
    m_grid->addWidget(control, row, column + 1);
    m_grid->setColumnStretch(column + 1, 1);
    control->setObjectName("import-" + flag);
    control->setAccessibleName(title);
    control->setToolTip(tr("On the command line: %1").arg("--" + flag));
    m_titles.emplaceBack("--" + flag, title);
}

void ReadingPage::addRole(const QString& flag, const QString& title, QString ColumnChoice::*column) {
    QComboBox* box = narrowBox();
    box->setPlaceholderText(tr("Choose…"));
    addControl(flag, title, box);
    m_roles << Role{title, column, box};
    connect(box, &QComboBox::activated, this, [=, this] {
        m_source.options.columns.*column = box->currentData().toString();
        choicesChanged();
    });
}

void ReadingPage::addUnit(const QString& flag, const QString& title, std::optional<TimeUnit> ReadOptions::*unit) {
    QComboBox* box = narrowBox();
    box->addItems({tr("by its digits"), tr("seconds"), tr("milliseconds"), tr("microseconds"), tr("nanoseconds")});
    if (const std::optional<TimeUnit> given = m_source.options.*unit)
        box->setCurrentIndex(static_cast<int>(*given) + 1);
    addControl(flag, title, box);
    connect(box, &QComboBox::activated, this, [=, this](int index) {
        m_source.options.*unit = index > 0 ? std::optional(static_cast<TimeUnit>(index - 1)) : std::nullopt;
        choicesChanged();
    });
}

void ReadingPage::addText(const QString& flag, const QString& title, const QString& placeholder,
                          const QStringList& usual, QString ReadOptions::*text) {
    QComboBox* box = narrowBox();
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    // Completion ignores case, and would turn the minutes of a pattern into months.
    if (text == &ReadOptions::timeFormat)
        box->setCompleter(nullptr);
    box->addItems(QStringList(QString()) + usual);
    box->setEditText(m_source.options.*text);
    box->lineEdit()->setPlaceholderText(placeholder);
    addControl(flag, title, box);
    connect(box, &QComboBox::editTextChanged, this, [=, this](const QString& typed) {
        m_source.options.*text = typed.trimmed();
        choicesChanged();
    });
}

void ReadingPage::showProblem(const QString& problem) {
    m_readProblem = problem;
    QString text = problem;
    for (const auto& [flag, title] : m_titles)
        text.replace(QRegularExpression(flag + "(?![a-z-])"), tr("“%1”").arg(title));
    m_problem->say(text);
}

void ReadingPage::choicesChanged() {
    m_readProblem.clear();
    refresh();
}

void ReadingPage::refresh() {
    m_previewer.replace([this, source = m_source](const std::stop_token&) -> Worker::Then {
        return [this, preview = source.preview()] {
            showRoles(preview);
            showRows(preview);
            m_notices->say(preview.notices.join(u' '));
            showProblem(m_readProblem.isEmpty() ? preview.problem : m_readProblem);
        };
    });
}

void ReadingPage::showRoles(const Preview& preview) {
    ColumnChoice chosen = preview.chosen;
    if (preview.layout == Layout::TypedLines && !preview.columns.isEmpty())
        chosen = {"2", kNoColumn, "1", "3", kNoColumn, kNoColumn};
    for (const Role& role : m_roles) {
        role.box->clear();
        if (role.column != &ColumnChoice::ts)
            role.box->addItem(tr("none"), QString(kNoColumn));
        for (const QString& column : preview.columns)
            role.box->addItem(column, column);
        const QString& column = chosen.*role.column;
        role.box->setCurrentIndex(
            role.box->findData(column.isEmpty() ? m_source.options.columns.*role.column : column));
    }
}

void ReadingPage::showRows(const Preview& preview) {
    Scenario zoned;
    if (const QByteArray zone = m_source.options.zone.toUtf8(); QTimeZone::isTimeZoneIdAvailable(zone))
        zoned.settings.zone = zone.toStdString();
    const TimeText times(zoned);
    const bool hasArrivals =
        std::ranges::any_of(preview.rows, [](const PreviewRow& row) { return row.arrival.has_value(); });

    QStringList headings{tr("Event time\nas understood")};
    if (hasArrivals)
        headings << tr("Arrival\nas understood");
    const qsizetype understood = headings.size();
    for (const QString& column : preview.columns.mid(0, kShownColumns)) {
        QStringList roles;
        for (const Role& role : m_roles) {
            if (column != kNoColumn && role.box->currentData() == column)
                roles << role.title;
        }
        headings << keyText(column.toStdString()) + u'\n' + (roles.isEmpty() ? QString() : "→ " + roles.join(", "));
    }
    m_table->clear();
    m_table->setColumnCount(static_cast<int>(headings.size()));
    m_table->setRowCount(static_cast<int>(preview.rows.size()));
    m_table->setHorizontalHeaderLabels(headings);

    const Theme theme = Theme::of(*this);
    for (int index = 0; const PreviewRow& row : preview.rows) {
        QStringList cells{!row.problem.isEmpty() ? tr("bad row") : row.ts ? times.fullTime(*row.ts) : QString()};
        if (hasArrivals)
            cells << (row.arrival ? times.fullTime(*row.arrival) : QString());
        cells << row.cells;
        for (int column = 0; column < std::min(cells.size(), headings.size()); ++column) {
            auto* item = new QTableWidgetItem(cells[column]);
            if (column < understood)
                item->setBackground(withAlpha(theme.accent, 0.12));
            if (!row.problem.isEmpty()) {
                item->setForeground(theme.dropped);
                item->setToolTip(plainTip(row.problem));
            }
            m_table->setItem(index, column, item);
        }
        m_table->setVerticalHeaderItem(index++, new QTableWidgetItem(QString::number(row.line)));
    }
    m_table->resizeColumnsToContents();
}

} // namespace wmlab
