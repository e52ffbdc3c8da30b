#pragma once

#include "app/document/background/slow_work.h"
#include "app/widgets/plain_table.h"
#include "core/analysis/table.h"
#include "core/engine/run.h"

namespace wmlab {

/// Statistics of the whole run, sorted by a click on a heading. They are counted in the background while it is visible.
class StatisticsTable : public PlainTable {
    Q_OBJECT

public:
    /// Runs on a background thread. If it throws InputError, the table shows the message.
    using Maker = std::function<Table(const Run&, const std::stop_token&)>;

    StatisticsTable(Document& document, const QString& name, Maker maker = {});

    void setMaker(Maker maker);
    bool isBusy() const { return m_work.isBusy(); }

protected:
    void showEvent(QShowEvent* event) override;

private:
    class Model;

    void refresh();
    Worker::Job counting();

    Document& m_document;
    Maker m_maker;
    Model* m_model;
    SlowWork m_work;
};

} // namespace wmlab
