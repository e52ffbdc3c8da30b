#include "core/formats/sql/tokens.h"

#include "core/base/limits.h"
#include "core/formats/api_rules.h"
#include "core/text/tr.h"

namespace wmlab::sql {
namespace {

class Tokenizer {
public:
    explicit Tokenizer(const QString& text) : m_text(text) {}

    /// Up to and including `closing`, or to the end if that is empty.
    std::vector<Token> readUpTo(QStringView closing, int openedOn, int depth) {
        if (depth > limits::kSqlDepth)
            throw errorAt(
                m_line, Tr::tr("Brackets are nested deeper than the limit of %1. Move a part of the query into a view.")
                            .arg(limits::kSqlDepth));
        std::vector<Token> tokens;
        for (skipBlanks(); closing.isEmpty() ? m_at < m_text.size() : !skip(closing); skipBlanks()) {
            if (m_at == m_text.size() || (!closing.isEmpty() && sees(u";")))
                throw errorAt(openedOn, Tr::tr("A bracket on this line is never closed. Close it."));
            Token token{Token::Kind::Symbol, {}, m_line, m_at, m_at};
            read(token, depth);
            token.end = m_at;
            tokens.push_back(std::move(token));
        }
        return tokens;
    }

private:
    bool sees(QStringView text) const { return QStringView(m_text).sliced(m_at).startsWith(text); }

    void moveTo(qsizetype place) {
        place = place < 0 ? m_text.size() : place;
        m_line += static_cast<int>(QStringView(m_text).sliced(m_at, place - m_at).count(u'\n'));
        m_at = place;
    }

    bool skip(QStringView text) {
        const bool seen = sees(text);
        m_at += seen ? text.size() : 0;
        return seen;
    }

    /// Skips spaces, comments, and what comes along when a script is copied from a page or from the SQL client.
    void skipBlanks() {
        while (m_at < m_text.size()) {
            const bool startsLine = m_at == 0 || m_text[m_at - 1] == u'\n';
            const bool continuesPrompt = m_hasPrompts && startsLine && sees(u">");
            if (m_text[m_at].isSpace() || m_text[m_at].category() == QChar::Other_Format || continuesPrompt) {
                moveTo(m_at + 1);
            } else if (sees(u"--") || sees(u"//") || sees(u"#") || (startsLine && sees(u"```")) ||
                       (startsLine && sees(u"[INFO]"))) {
                moveTo(m_text.indexOf(u'\n', m_at));
            } else if (sees(u"/*") && !sees(u"/*+")) {
                const qsizetype end = m_text.indexOf(u"*/", m_at + 2);
                if (end < 0)
                    throw errorAt(m_line, Tr::tr("A comment on this line is never closed. Close it."));
                moveTo(end + 2);
            } else if (sees(u"Flink SQL>")) {
                m_hasPrompts = true;
                moveTo(m_text.indexOf(u'>', m_at) + 1);
            } else {
                return;
            }
        }
    }

    QString readQuoted() {
        const QChar quote = m_text[m_at];
        qsizetype end = m_at - 1;
        do {
            end = m_text.indexOf(quote, end + 2);
            if (end < 0)
                throw errorAt(m_line, Tr::tr("A quotation mark on this line is never closed. Close it."));
        } while (end + 1 < m_text.size() && m_text[end + 1] == quote);
        QString text = m_text.sliced(m_at + 1, end - m_at - 1).replace(QString(2, quote), quote);
        moveTo(end + 1);
        return text;
    }

    /// U&'…', in which a backslash and four digits stand for a character.
    QString readEscaped() {
        const QString text = readQuoted();
        QString plain;
        for (qsizetype index = 0; index < text.size(); ++index) {
            bool isEscape = false;
            const ushort code = text[index] == u'\\' ? text.mid(index + 1, 4).toUShort(&isEscape, 16) : 0;
            plain += isEscape ? QChar(code) : text[index];
            index += isEscape ? 4 : 0;
        }
        return plain;
    }

    template <typename Test>
    QString readWhile(Test test) {
        const qsizetype first = m_at;
        while (m_at < m_text.size() && test(m_text[m_at]))
            ++m_at;
        return m_text.sliced(first, m_at - first);
    }

    void read(Token& token, int depth) {
        const QChar first = m_text[m_at];
        const auto inWord = [](QChar c) { return c.isLetterOrNumber() || c == u'_' || c == u'$'; };
        if (skip(u"/*+")) {
            token.kind = Token::Kind::Hint;
            token.inner = readUpTo(u"*/", m_line, depth + 1);
        } else if (skip(u"(") || skip(u"[")) {
            token.kind = Token::Kind::Brackets;
            token.text = first;
            token.inner = readUpTo(first == u'(' ? u")" : u"]", m_line, depth + 1);
        } else if (first == u')' || first == u']') {
            throw errorAt(m_line, Tr::tr("A closing bracket on this line has no opening bracket. Remove it."));
        } else if (first == u'\'' || first == u'`' || first == u'"') {
            token.kind = first == u'\'' ? Token::Kind::String : Token::Kind::QuotedName;
            token.text = readQuoted();
        } else if (sees(u"U&'")) {
            skip(u"U&");
            token.kind = Token::Kind::String;
            token.text = readEscaped();
        } else if (first.isDigit()) {
            token.kind = Token::Kind::Number;
            token.text = readWhile([&](QChar c) { return inWord(c) || c == u'.'; });
        } else if (inWord(first)) {
            token.kind = Token::Kind::Word;
            token.text = readWhile(inWord);
        } else if (QStringView(u"‘’“”（），；").contains(first)) {
            throw errorAt(m_line, Tr::tr("SQL does not allow the character %1 here. Type its ASCII form.").arg(first));
        } else {
            const bool hasTwoCharacters = sees(u"<=") || sees(u">=") || sees(u"=>") || sees(u"<>") || sees(u"!=");
            m_at += hasTwoCharacters ? 2 : 1;
            token.text = m_text.sliced(token.begin, m_at - token.begin);
        }
    }

    const QString& m_text;
    qsizetype m_at = 0;
    int m_line = 1;
    bool m_hasPrompts = false;
};

/// Stops soon after the text is `longest` characters long.
void appendTokens(QString& text, Tokens tokens, qsizetype longest) {
    for (const Token& token : tokens) {
        if (text.size() > longest)
            return;
        if (&token != tokens.data() && (&token - 1)->end < token.begin)
            text += u' ';
        switch (token.kind) {
        case Token::Kind::String: text += u'\'' + token.text + u'\''; break;
        case Token::Kind::QuotedName: text += u'`' + token.text + u'`'; break;
        case Token::Kind::Hint:
            text += "/*+ ";
            appendTokens(text, token.inner, longest);
            text += " */";
            break;
        case Token::Kind::Brackets:
            text += token.text;
            appendTokens(text, token.inner, longest);
            text += token.isGroup() ? u')' : u']';
            break;
        default: text += token.text;
        }
    }
}

} // namespace

bool Token::is(const char* word) const {
    return (kind == Kind::Word || kind == Kind::Symbol) && text.compare(QLatin1String(word), Qt::CaseInsensitive) == 0;
}

bool Token::isAny(std::initializer_list<const char*> words) const {
    return std::ranges::any_of(words, [this](const char* word) { return is(word); });
}

std::vector<Token> tokenize(const QString& script) {
    if (std::cmp_greater(script.size(), limits::kSqlBytes) ||
        std::cmp_greater(script.toUtf8().size(), limits::kSqlBytes))
        throw InputError({}, sqlTooLong());
    return Tokenizer(script).readUpTo({}, 1, 0);
}

InputError errorAt(int line, const QString& problem) {
    return {LineNumber{static_cast<std::size_t>(line)}, problem};
}

QString excerptOf(Tokens tokens) {
    constexpr qsizetype kLongest = 100;
    QString text;
    appendTokens(text, tokens, kLongest);
    return (text.size() > kLongest ? text.first(kLongest) + u'…' : text).simplified();
}

bool startsWith(Tokens tokens, std::initializer_list<const char*> words) {
    return tokens.size() >= words.size() &&
           std::equal(words.begin(), words.end(), tokens.begin(),
                      [](const char* word, const Token& token) { return token.is(word); });
}

bool take(Tokens& tokens, std::initializer_list<const char*> words) {
    const bool found = startsWith(tokens, words);
    tokens = tokens.subspan(found ? words.size() : 0);
    return found;
}

QStringList takePath(Tokens& tokens) {
    QStringList path;
    while (!tokens.empty() && tokens[0].isName()) {
        path << tokens[0].text;
        tokens = tokens.subspan(1);
        if (tokens.size() < 2 || !tokens[1].isName() || !take(tokens, {"."}))
            break;
    }
    return path;
}

std::size_t find(Tokens tokens, std::initializer_list<const char*> words) {
    std::size_t place = 0;
    // After a dot, any word is a name.
    while (place < tokens.size() && (!startsWith(tokens.subspan(place), words) ||
                                     (place > 0 && tokens[place - 1].is(".") && tokens[place].isName())))
        ++place;
    return place;
}

bool mentions(Tokens tokens, const char* word) {
    return std::ranges::any_of(tokens,
                               [word](const Token& token) { return token.is(word) || mentions(token.inner, word); });
}

std::vector<Tokens> split(Tokens tokens, const char* separator) {
    std::vector<Tokens> parts;
    while (!tokens.empty()) {
        const std::size_t end = find(tokens, {separator});
        if (end > 0)
            parts.push_back(tokens.first(end));
        tokens = tokens.subspan(std::min(end + 1, tokens.size()));
    }
    return parts;
}

Tokens unwrapped(Tokens tokens) {
    while (tokens.size() == 1 && tokens[0].isGroup())
        tokens = tokens[0].inner;
    return tokens;
}

std::optional<std::vector<Tokens>> argumentsOf(Tokens tokens, const char* function) {
    tokens = unwrapped(tokens);
    return tokens.size() == 2 && tokens[0].is(function) && tokens[1].isGroup() ? std::optional(split(tokens[1].inner))
                                                                               : std::nullopt;
}

} // namespace wmlab::sql
