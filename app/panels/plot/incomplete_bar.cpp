#include "app/panels/plot/incomplete_bar.h"

#include "app/document/document.h"
#include "app/widgets/text_label.h"
#include "core/sql/left_out.h"

#include <QHBoxLayout>
#include <QPushButton>

namespace wmlab {

IncompleteBar::IncompleteBar(Document& document) {
    setObjectName("incomplete");
    setFrameShape(QFrame::StyledPanel);
    auto* label = new TextLabel(TextLabel::Tone::Error);
    auto* simplify = new QPushButton(tr("Use the simpler job"));
    simplify->setObjectName("useSimplerJob");
    simplify->setToolTip(
        tr("Continue with the job that the lab runs, without these parts. Undo brings your job back."));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 4, 6, 4);
    layout->addWidget(label, 1);
    layout->addWidget(simplify, 0, Qt::AlignTop);

    const auto refresh = [this, label, &document] {
        setVisible(!isComplete(document.scenario()));
        if (isHidden())
            return;
        // The list of problems has them all. More lines here would leave no room for the plot.
        constexpr qsizetype kMostParts = 2;
        const QStringList parts = leftOutOf(document.scenario()).importantTexts();
        QStringList lines = QStringList{LeftOut::headline()} + parts.mid(0, kMostParts);
        if (parts.size() > kMostParts)
            lines << tr("More parts that were not run: %1").arg(parts.size() - kMostParts);
        label->say(lines.join(u'\n'));
    };
    connect(simplify, &QPushButton::clicked, this,
            [&document] { document.editScenario(tr("Use the simpler job"), asSimplerJob(document.scenario())); });
    connect(&document, &Document::scenarioChanged, this, refresh);
    connect(&document, &Document::opened, this, refresh);
    hide();
    QMetaObject::invokeMethod(this, refresh, Qt::QueuedConnection);
}

} // namespace wmlab
