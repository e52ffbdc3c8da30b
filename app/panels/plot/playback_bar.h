#pragma once

#include "app/document/workspace.h"

#include <QToolBar>

class QLabel;
class QSlider;

namespace wmlab {

/// Play, pause, step, speed, the scrubber and the clock.
class PlaybackBar : public QToolBar {
    Q_OBJECT

public:
    explicit PlaybackBar(Workspace& workspace);

    /// For a menu. Their keys are not shortcuts, since sliders and tables need the same ones first.
    const QList<QAction*>& commands() const { return m_commands; }
    /// Acts on a key that no widget took. Returns whether it was one of its own.
    bool takeKey(int key);

private:
    QAction* addCommand(const QString& name, const QString& text, Qt::Key key, const std::function<void()>& act);
    void addSpeeds();
    void showPlayhead();

    Document& m_document;
    Playback& m_playback;
    QList<QAction*> m_commands;
    QSlider* m_scrubber;
    QLabel* m_clock;
};

} // namespace wmlab
