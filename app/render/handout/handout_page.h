#pragma once

#include <QStringList>

#include <functional>

namespace wmlab {

/// HTML in several languages at once. Its writer runs once in each, and must make the same calls every time.
class HandoutPage {
public:
    /// The whole document, with its style and script. `language` is as in Handout.
    static QString write(const QString& title, QStringList languages, const QString& language,
                         const std::function<void(HandoutPage&)>& writer);

    const QString& language() const { return m_language; }

    /// Markup that all languages share.
    HandoutPage& operator<<(const QString& markup);
    /// Plain text in the present language, inside an element that is opened with `tag`, such as `p class="note"`.
    void say(const QString& tag, const QString& text);
    /// Takes an SVG document.
    void draw(const QByteArray& svg, const QString& description);

private:
    struct Piece {
        QString html;
        bool isShared;
    };

    QString m_language;
    std::vector<Piece> m_pieces;
};

/// ` name="value"`, escaped.
QString attribute(const QString& name, const QString& value);

} // namespace wmlab
