#include "app/render/handout/handout_page.h"

#include "core/lessons/prepare.h"
#include "core/text/input_error.h"
#include "core/text/text_writer.h"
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

QString escaped(QString text) {
    return printable(text.remove(u'\r')).toHtmlEscaped();
}

/// Qt writes every state of its painter in full, used or not. Text in its output is escaped, so these patterns can
/// only match markup. `prefix` keeps its ids apart from those of the page's other pictures.
QString inlineSvg(QString svg, const QString& prefix) {
    static const QRegularExpression opening(R"(^.*?<svg[^>]*?( viewBox="[^"]*")[^>]*>)",
                                            QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression waste(
        R"(<g [^>]*>\s*</g>|<(title|desc)>[^<]*</\1>| font-family="[^"]*"| font-style="normal")"
        R"re(| stroke-opacity="1"| vector-effect="none"| xml:space="preserve")re"
        R"re(| transform="matrix\(1,0,0,1,0,0\)")re");
    static const QRegularExpression groupFont(R"((<g [^>]*?)\s*font-size="[^"]*" font-weight="[^"]*"\s*)");
    static const QRegularExpression reference(R"re(( id="|="url\(#))re");
    static const QRegularExpression breaks(R"(\s*\n\s*)");
    return svg.replace(breaks, " ")
        .replace(opening, R"(<svg\1 aria-hidden="true">)")
        .remove(waste)
        .replace(groupFont, R"(\1)")
        .replace(reference, R"(\1)" + prefix);
}

} // namespace

QString attribute(const QString& name, const QString& value) {
    return u' ' + name + "=\"" + escaped(value) + u'"';
}

QString HandoutPage::write(const QString& title, QStringList languages, const QString& language,
                           const std::function<void(HandoutPage&)>& writer) {
    if (languages.contains(language))
        languages = {language};
    else if (!language.isEmpty() && language != "both")
        throw InputError({}, Tr::tr("The lesson is not written in “%1”. Use one of: %2.")
                                 .arg(language.left(20), languages.join(", ") + ", both"));
    std::vector<HandoutPage> editions(static_cast<std::size_t>(languages.size()));
    QString buttons;
    for (qsizetype index = 0; HandoutPage & edition : editions) {
        edition.m_language = languages[index++];
        const ThreadLanguage inItsLanguage(edition.m_language);
        writer(edition);
        buttons += "<button" + attribute("value", edition.m_language) + u'>' +
                   escaped(languageName(edition.m_language)) + "</button>";
    }
    QString body;
    for (std::size_t index = 0; index < editions.front().m_pieces.size(); ++index) {
        for (const HandoutPage& edition : editions) {
            if (!edition.m_pieces[index].isShared || &edition == &editions.front())
                body += edition.m_pieces[index].html;
        }
    }
    QStringList names = languages;
    std::ranges::transform(languages, names.begin(), languageName);
    const QString chooser = languages.size() < 2 ? QString()
                                                 : R"(<nav class="languages">)" + buttons + R"(<button value="both">)" +
                                                       escaped(names.join(" + ")) + "</button></nav>\n";
    const QString script = handoutResource("page.js");
    const QString policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-" +
                           QCryptographicHash::hash(script.toUtf8(), QCryptographicHash::Sha256).toBase64() + u'\'';
    return "<!DOCTYPE html>\n<html" + attribute("lang", languages.front()) + attribute("data-language", language) +
           ">\n<head>\n<meta charset=\"utf-8\"/>\n"
           "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
           "<meta http-equiv=\"Content-Security-Policy\"" +
           attribute("content", policy) + "/>\n<link rel=\"icon\" href=\"data:,\"/>\n<title>" + escaped(title) +
           "</title>\n<style>\n" + handoutResource("page.css") + "</style>\n</head>\n<body>\n" + chooser + body +
           "<script>" + script + "</script>\n</body>\n</html>\n";
}

HandoutPage& HandoutPage::operator<<(const QString& markup) {
    m_pieces.push_back({markup, true});
    return *this;
}

void HandoutPage::say(const QString& tag, const QString& text) {
    *this << u'<' + tag + u'>';
    m_pieces.push_back({"<span" + attribute("lang", m_language) + u'>' + escaped(text) + "</span>", false});
    *this << "</" + tag.section(u' ', 0, 0) + ">\n";
}

void HandoutPage::draw(const QByteArray& svg, const QString& description) {
    const QString prefix = "p" + QString::number(m_pieces.size()) + m_language.toUtf8().toHex();
    *this << "<figure>";
    m_pieces.push_back({R"(<div role="img")" + attribute("lang", m_language) + attribute("aria-label", description) +
                            u'>' + inlineSvg(QString::fromUtf8(svg), prefix) + "</div>",
                        false});
    *this << "</figure>\n";
}

} // namespace wmlab
