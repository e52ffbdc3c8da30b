#pragma once

#include "app/widgets/text_label.h"

#include <QFrame>
#include <QTimer>

namespace wmlab {

/// The strip above the views that gives notices and errors.
class MessageBar : public QFrame {
    Q_OBJECT

public:
    explicit MessageBar(QWidget* parent = nullptr);

    void showNotice(const QString& text);
    void showError(const QString& text) { present(text, TextLabel::Tone::Error); }
    void dismiss() { present({}, TextLabel::Tone::Plain); }
    /// Dismisses a notice, but not an error.
    void dismissNotice();
    QString text() const { return m_label->text(); }

private:
    void present(const QString& text, TextLabel::Tone tone);

    TextLabel* m_label;
    QTimer m_expiry;
};

} // namespace wmlab
