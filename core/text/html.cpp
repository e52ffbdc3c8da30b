#include "core/text/html.h"

#include "core/text/text_writer.h"

namespace wmlab::html {
namespace {

QString attributesText(const Attributes& attributes) {
    QString text;
    for (const auto& [name, value] : attributes)
        text += QString(R"( %1="%2")").arg(name, Markup(value).toString());
    return text;
}

} // namespace

Markup::Markup(const QString& text) : m_source(printable(QString(text).remove(u'\r')).toHtmlEscaped()) {}

Markup Markup::unescaped(const QString& source) {
    Markup markup;
    markup.m_source = source;
    return markup;
}

Markup& Markup::operator+=(const Markup& other) {
    m_source += other.m_source;
    return *this;
}

Markup element(const char* tag, const Markup& content) {
    return element(tag, {}, content);
}

Markup element(const char* tag, const Attributes& attributes, const Markup& content) {
    return Markup::unescaped(QString("<%1%2>%3</%1>").arg(tag, attributesText(attributes), content.toString()));
}

Markup voidElement(const char* tag, const Attributes& attributes) {
    return Markup::unescaped(QString("<%1%2/>").arg(tag, attributesText(attributes)));
}

QString document(const Attributes& attributes, const QString& title, const Markup& head, const Markup& body) {
    const Markup common =
        voidElement("meta", {{"charset", "utf-8"}}) +
        voidElement("meta", {{"name", "viewport"}, {"content", "width=device-width, initial-scale=1"}}) +
        element("title", title);
    return "<!DOCTYPE html>\n" +
           element("html", attributes, element("head", common + head) + element("body", body)).toString() + u'\n';
}

} // namespace wmlab::html
