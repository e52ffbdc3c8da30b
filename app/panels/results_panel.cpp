#include "app/panels/results_panel.h"

#include "app/panels/events_table.h"
#include "app/panels/tally_bar.h"
#include "app/panels/windows_table.h"

#include <QTabWidget>
#include <QVBoxLayout>

namespace wmlab {

ResultsPanel::ResultsPanel(Document& document, MessageBar& messages) {
    auto* tabs = new QTabWidget;
    tabs->setObjectName("tables");
    tabs->setDocumentMode(true);
    tabs->addTab(new WindowsTable(document), tr("Windows"));
    tabs->addTab(new EventsTable(document, messages, false), tr("Events"));
    tabs->setTabToolTip(tabs->addTab(new EventsTable(document, messages, true), tr("Late")),
                        tr("Flink's side output of late events"));

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 4, 4, 4);
    layout->addWidget(new TallyBar(document));
    layout->addWidget(tabs, 1);
}

QSize ResultsPanel::sizeHint() const {
    return {17 * fontMetrics().height(), 400};
}

} // namespace wmlab
