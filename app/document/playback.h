#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace wmlab {

class Document;

/// Moves a document's playhead: by the wall clock, or from one thing that happened to the next.
class Playback : public QObject {
    Q_OBJECT

public:
    explicit Playback(Document& document);

    bool isPlaying() const { return m_timer.isActive(); }
    /// From the start if the playhead is at the end. On a live stream, pausing holds the playhead where it is.
    void setPlaying(bool playing);
    double speed() const { return m_speed; }
    void setSpeed(double speed) { m_speed = speed; }

    void toStart();
    void toEnd();
    void stepForward();
    void stepBack();

signals:
    void playingChanged(bool playing);

private:
    void advance();
    void stop();

    Document& m_document;
    QTimer m_timer;
    QElapsedTimer m_sinceLastFrame;
    double m_speed = 1;
    /// The fraction of a millisecond that is carried to the next frame at slow speeds.
    double m_remainder = 0;
};

} // namespace wmlab
