#pragma once

#include <QLabel>

namespace wmlab {

/// A wrapping label that never takes its text for markup, and hides itself while it has none.
class TextLabel : public QLabel {
public:
    enum class Tone { Plain, Muted, Error };

    explicit TextLabel(Tone tone = Tone::Plain, QWidget* parent = nullptr) : QLabel(parent) {
        setTextFormat(Qt::PlainText);
        setWordWrap(true);
        setTone(tone);
        hide();
    }

    void setTone(Tone tone) {
        switch (tone) {
        case Tone::Plain: setForegroundRole(QPalette::WindowText); break;
        case Tone::Muted: setForegroundRole(QPalette::PlaceholderText); break;
        case Tone::Error: setForegroundRole(QPalette::BrightText); break;
        }
    }

    /// Sets the text, and shows or hides the label. Put it in a layout first, or it shows as a window of its own.
    void say(const QString& text) {
        setText(text);
        setVisible(!text.isEmpty());
    }
};

} // namespace wmlab
