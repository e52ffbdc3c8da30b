#include "app/render/handout/handout_page.h"

#include "core/lessons/prepare.h"
#include "core/text/input_error.h"
#include "core/text/thread_language.h"
#include "core/text/tr.h"

#include <QCryptographicHash>
#include <QFile>
#include <QRegularExpression>

namespace wmlab {
namespace {

QString handoutResource(const QString& name) {
    QFile file(":/handout/" + name);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// Makes an SVG document fit into a page, and removes the unused attributes and groups that Qt writes. Text in it is
/// escaped, so these patterns match only markup. `prefix` keeps its ids apart from those of the page's other pictures.
QString inlineSvg(QString svg, const QString& prefix) {
    static const QRegularExpression opening(R"(^.*?<svg[^>]*?( viewBox="[^"]*")[^>]*>)",
                                            QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression unused(
        R"(<g [^>]*>\s*</g>|<(title|desc)>[^<]*</\1>| font-family="[^"]*"| font-style="normal")"
        R"re(| stroke-opacity="1"| vector-effect="none"| xml:space="preserve")re"
        R"re(| transform="matrix\(1,0,0,1,0,0\)")re");
    static const QRegularExpression groupFont(R"((<g [^>]*?)\s*font-size="[^"]*" font-weight="[^"]*"\s*)");
    static const QRegularExpression reference(R"re(( id="|="url\(#))re");
    static const QRegularExpression breaks(R"(\s*\n\s*)");
    return svg.replace(breaks, " ")
        .replace(opening, R"(<svg\1 aria-hidden="true">)")
        .remove(unused)
        .replace(groupFont, R"(\1)")
        .replace(reference, R"(\1)" + prefix);
}

} // namespace

HandoutPage::HandoutPage(const QStringList& languages, const QString& choice)
    : m_languages(languages), m_choice(choice) {
    if (languages.contains(choice))
        m_languages = {choice};
    else if (!choice.isEmpty() && choice != "both")
        throw InputError({}, Tr::tr("The lesson is not written in “%1”. Use one of: %2.")
                                 .arg(choice.left(20), languages.join(", ") + ", both"));
}

html::Markup HandoutPage::words(const Wording& wording) const {
    html::Markup versions;
    for (const QString& language : m_languages) {
        const ThreadLanguage inThatLanguage(language);
        versions += html::element("span", {{"lang", language}}, wording());
    }
    return versions;
}

html::Markup HandoutPage::figure(const Picture& picture, const Wording& description) {
    html::Markup versions;
    for (const QString& language : m_languages) {
        const ThreadLanguage inThatLanguage(language);
        const QString svg = inlineSvg(QString::fromUtf8(svgOf(picture)), QString("p%1-").arg(++m_pictureCount));
        versions += html::element("div", {{"role", "img"}, {"lang", language}, {"aria-label", description()}},
                                  html::Markup::unescaped(svg));
    }
    return html::element("figure", versions);
}

html::Markup HandoutPage::languageButtons() const {
    if (m_languages.size() < 2)
        return {};
    html::Markup buttons;
    QStringList names;
    for (const QString& language : m_languages) {
        names << languageName(language);
        buttons += html::element("button", {{"value", language}}, names.back());
    }
    buttons += html::element("button", {{"value", "both"}}, names.join(" + "));
    return html::element("nav", {{"class", "languages"}}, buttons);
}

QString HandoutPage::document(const QString& title, const html::Markup& body) const {
    const QString script = handoutResource("page.js");
    // The browser loads nothing, and runs no script but this one.
    const QString policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-" +
                           QCryptographicHash::hash(script.toUtf8(), QCryptographicHash::Sha256).toBase64() + u'\'';
    const html::Markup head =
        html::voidElement("meta", {{"http-equiv", "Content-Security-Policy"}, {"content", policy}}) +
        html::voidElement("link", {{"rel", "icon"}, {"href", "data:,"}}) +
        html::element("style", html::Markup::unescaped(handoutResource("page.css")));
    return html::document({{"lang", m_languages.front()}, {"data-language", m_choice}}, title, head,
                          languageButtons() + body + html::element("script", html::Markup::unescaped(script)));
}

} // namespace wmlab
