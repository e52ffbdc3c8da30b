#pragma once

#include <QElapsedTimer>
#include <QWidget>

class QLabel;
class QToolButton;

namespace wmlab {

class Document;
class GeneratorControls;
class LiveSession;
class TextLabel;

/// What the live source is doing, what it has sent and what was bad, with its controls.
class LiveBar : public QWidget {
    Q_OBJECT

public:
    /// It shows a button for each of `commands` while that is enabled.
    LiveBar(LiveSession& session, Document& document, const QList<QAction*>& commands);

signals:
    void restartRequested(std::uint32_t seed);

private:
    void rebuild();
    void refresh();
    void listBadLines();

    LiveSession& m_session;
    Document& m_document;
    TextLabel* m_status;
    QLabel* m_counts;
    QToolButton* m_badCount;
    TextLabel* m_lastBad;
    GeneratorControls* m_generator = nullptr;
    QElapsedTimer m_sinceCounted;
    std::size_t m_counted = 0;
    std::size_t m_rate = 0;
};

} // namespace wmlab
