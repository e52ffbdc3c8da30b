#pragma once

#include <QString>

#include <vector>

/// All HTML is written with these: reports, handouts and the window's rich text. It is also well-formed XML.
namespace wmlab::html {

/// A piece of HTML. A string that is converted to one is escaped, so text can never become markup by mistake.
class Markup {
public:
    Markup() = default;
    Markup(const QString& text);

    /// For a style sheet, a script or an SVG drawing that the program made itself. Never for a user's text.
    static Markup unescaped(const QString& source);

    Markup& operator+=(const Markup& other);
    const QString& toString() const { return m_source; }

private:
    QString m_source;
};

inline Markup operator+(Markup left, const Markup& right) {
    left += right;
    return left;
}

struct Attribute {
    const char* name;
    QString value;
};
using Attributes = std::vector<Attribute>;

Markup element(const char* tag, const Markup& content);
Markup element(const char* tag, const Attributes& attributes, const Markup& content);
/// One that has no content and no end tag, such as `img`.
Markup voidElement(const char* tag, const Attributes& attributes);

/// A whole page in UTF-8 that fits a phone. `attributes` are those of its `html` element.
QString document(const Attributes& attributes, const QString& title, const Markup& head, const Markup& body);

} // namespace wmlab::html
