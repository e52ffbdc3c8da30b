#include "app/widgets/task_bar.h"

#include "app/document/background/tasks.h"
#include "app/widgets/text_label.h"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QTimer>
#include <QToolButton>

namespace wmlab {

TaskBar::TaskBar(Tasks& tasks) {
    setObjectName("tasks");
    setFrameShape(QFrame::StyledPanel);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    auto* title = new TextLabel;
    auto* progress = new QProgressBar;
    auto* cancel = new QToolButton;
    cancel->setObjectName("cancelTask");
    cancel->setText(tr("Cancel"));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 4, 4, 4);
    layout->addWidget(title, 2);
    layout->addWidget(progress, 1);
    layout->addWidget(cancel, 0, Qt::AlignTop);

    // Work that is over before the first poll is never shown.
    auto* poll = new QTimer(this);
    poll->setInterval(100);
    const auto refresh = [=, this, &tasks] {
        title->say(tasks.title());
        progress->setValue(static_cast<int>(tasks.share() * progress->maximum()));
        setVisible(tasks.isBusy());
        if (!tasks.isBusy())
            poll->stop();
    };
    connect(poll, &QTimer::timeout, this, refresh);
    connect(&tasks, &Tasks::asked, poll, qOverload<>(&QTimer::start));
    connect(cancel, &QToolButton::clicked, this, [refresh, &tasks] {
        tasks.cancel();
        refresh();
    });
    poll->start();
    hide();
}

} // namespace wmlab
