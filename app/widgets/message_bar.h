#pragma once

#include "app/document/worker.h"
#include "app/widgets/text_label.h"
#include "core/io/read_options.h"

#include <QFrame>
#include <QTimer>

class QProgressBar;
class QToolButton;

namespace wmlab {

/// The strip above the views that gives notices and errors, and shows long work with a way to cancel it.
class MessageBar : public QFrame {
    Q_OBJECT

public:
    explicit MessageBar(QWidget* parent = nullptr);

    void showNotice(const QString& text);
    void showError(const QString& text);
    /// Also cancels the work that is running.
    void dismiss();
    QString text() const { return m_label->text(); }

    /// Runs `work` on another thread, cancelling earlier work, and then what it returns on this one.
    /// An InputError from either is shown here.
    void runTask(const QString& title, std::function<Worker::Then(const Progress&)> work);
    bool isBusy() const { return m_worker.isBusy(); }

private:
    void present(const QString& text, TextLabel::Tone tone);

    TextLabel* m_label;
    QProgressBar* m_progress;
    QToolButton* m_close;
    QString m_taskTitle;
    QTimer m_poll;
    QTimer m_expiry;
    std::atomic<double> m_share = 0;
    Worker m_worker;
};

} // namespace wmlab
