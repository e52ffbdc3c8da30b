#include "app/panels/results/statistics_table.h"

#include "app/document/document.h"
#include "app/render/theme.h"
#include "app/widgets/user_text.h"

#include <QHeaderView>

namespace wmlab {

class StatisticsTable::Model : public QAbstractTableModel {
public:
    explicit Model(QWidget* view) : QAbstractTableModel(view), m_view(view) {}

    void load(Table table) {
        beginResetModel();
        m_table = std::move(table);
        endResetModel();
    }

    int rowCount(const QModelIndex& /*parent*/) const override { return static_cast<int>(m_table.rows.size()); }
    int columnCount(const QModelIndex& /*parent*/) const override { return static_cast<int>(m_table.headings.size()); }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        return role == Qt::DisplayRole && orientation == Qt::Horizontal ? m_table.headings.value(section) : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const Table::Row& row = m_table.rows[static_cast<std::size_t>(index.row())];
        const QString& text = row.cells[static_cast<std::size_t>(index.column())].text;
        switch (role) {
        case Qt::DisplayRole: return text;
        case Qt::ToolTipRole: return plainTip(text);
        case Qt::BackgroundRole: return row.harmful ? Theme::of(*m_view).holding : QVariant();
        default: return {};
        }
    }

    void sort(int column, Qt::SortOrder order) override {
        if (column < 0 || column >= columnCount({}))
            return;
        beginResetModel();
        std::ranges::stable_sort(m_table.rows, [=](const Table::Row& one, const Table::Row& other) {
            const Table::Cell& a = (order == Qt::AscendingOrder ? one : other).cells[static_cast<std::size_t>(column)];
            const Table::Cell& b = (order == Qt::AscendingOrder ? other : one).cells[static_cast<std::size_t>(column)];
            return std::tie(a.order, a.text) < std::tie(b.order, b.text);
        });
        endResetModel();
    }

private:
    QWidget* m_view;
    Table m_table;
};

StatisticsTable::StatisticsTable(Document& document, const QString& name, Maker maker)
    : m_document(document), m_maker(std::move(maker)), m_model(new Model(this)),
      m_work(document, [this] { return counting(); }) {
    setObjectName(name);
    setModel(m_model);
    horizontalHeader()->setSortIndicator(-1, Qt::DescendingOrder);
    horizontalHeader()->setResizeContentsPrecision(100);
    setSortingEnabled(true);
    connect(&document, &Document::runChanged, this, [this] {
        // A live stream would restart the count before it ever finished.
        if (!m_document.isLive() || !isBusy())
            refresh();
    });
}

void StatisticsTable::setMaker(Maker maker) {
    m_maker = std::move(maker);
    horizontalHeader()->setSortIndicator(-1, Qt::DescendingOrder);
    m_model->load({});
    refresh();
}

void StatisticsTable::showEvent(QShowEvent* event) {
    PlainTable::showEvent(event);
    refresh();
}

void StatisticsTable::refresh() {
    constexpr std::size_t kQuickToCount = 20'000;
    if (!isVisible() || !m_maker)
        return;
    if (m_document.isLive())
        m_work.startAfter(1000);
    else
        m_work.startAfter(m_document.scenario().input.size() > kQuickToCount ? 300 : 0);
}

Worker::Job StatisticsTable::counting() {
    return [this, maker = m_maker, run = m_document.run()](const std::stop_token& stop) -> Worker::Then {
        const auto table = std::make_shared<Table>();
        try {
            *table = maker(*run, stop);
        } catch (const InputError& error) {
            *table = {{QString()}, {{{{error.message()}}}}};
        }
        return [this, table, run] {
            m_model->load(std::move(*table));
            m_model->sort(horizontalHeader()->sortIndicatorSection(), horizontalHeader()->sortIndicatorOrder());
            verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 2);
            for (int column = 0; column < m_model->columnCount({}); ++column) {
                const QString heading = m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
                setColumnWidth(column,
                               std::max(sizeHintForColumn(column) + 4, fontMetrics().horizontalAdvance(heading) + 12));
            }
            if (run != m_document.run())
                refresh();
        };
    };
}

} // namespace wmlab
