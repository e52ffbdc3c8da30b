#pragma once

#include "app/document/document.h"
#include "core/io/read_options.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace wmlab {

class DurationEdit;
class LiveSession;
class TextLabel;
class Transcript;

/// Takes typed lines, and shows their consequences above them.
class Console : public QWidget {
    Q_OBJECT

public:
    Console(Document& document, LiveSession& live);

    /// Hides the unit and the pace, for presenting.
    void setPlain(bool plain) { m_options->setVisible(!plain); }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    ReadOptions readOptions() const;
    void submit();
    /// Throws InputError with nothing changed.
    void take(const QStringList& lines);
    /// The same, into the live stream.
    void send(const QStringList& lines);
    void recall(int distance);
    void lookForDueWatermark();
    void showHint();

    Document& m_document;
    LiveSession& m_live;
    QLineEdit* m_input;
    TextLabel* m_hint;
    QWidget* m_options;
    QComboBox* m_unit;
    DurationEdit* m_pace;
    QStringList m_history;
    qsizetype m_recalled = 0;
    QString m_draft;
    QString m_problem;
    QString m_due;
    Worker m_lookAhead;
};

} // namespace wmlab
