#include "app/panels/plot/incomplete_bar.h"

#include "app/document/document.h"
#include "app/widgets/text_label.h"
#include "core/sql/left_out.h"

#include <QHBoxLayout>
#include <QPushButton>

namespace wmlab {

IncompleteBar::IncompleteBar(Document& document)
    : m_document(document), m_label(new TextLabel(TextLabel::Tone::Error)) {
    setObjectName("incomplete");
    setFrameShape(QFrame::StyledPanel);
    auto* simplify = new QPushButton(tr("Use the simpler job"));
    simplify->setObjectName("useSimplerJob");
    simplify->setToolTip(
        tr("Continue with the job that the lab runs, without these parts. Undo brings your job back."));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 4, 6, 4);
    layout->addWidget(m_label, 1);
    layout->addWidget(simplify, 0, Qt::AlignTop);

    connect(simplify, &QPushButton::clicked, this,
            [this] { m_document.editScenario(tr("Use the simpler job"), asSimplerJob(m_document.scenario())); });
    connect(&document, &Document::scenarioChanged, this, &IncompleteBar::refresh);
    connect(&document, &Document::opened, this, &IncompleteBar::refresh);
    hide();
    QMetaObject::invokeMethod(this, &IncompleteBar::refresh, Qt::QueuedConnection);
}

void IncompleteBar::refresh() {
    setVisible(!isComplete(m_document.scenario()));
    if (isHidden())
        return;
    // The list of problems has them all. More lines here would leave no room for the plot.
    constexpr qsizetype kMostParts = 2;
    const QStringList parts = leftOutOf(m_document.scenario()).importantTexts();
    QStringList lines = QStringList{LeftOut::headline()} + parts.mid(0, kMostParts);
    if (parts.size() > kMostParts)
        lines << tr("More parts that were not run: %1").arg(parts.size() - kMostParts);
    m_label->say(lines.join(u'\n'));
}

} // namespace wmlab
