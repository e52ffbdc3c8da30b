#include "core/sql/option_reader.h"

#include "core/sql/expressions.h"
#include "core/text/tr.h"

#include <QRegularExpression>

namespace wmlab::sql {

const Token* OptionReader::value(ReadableKey key) {
    m_read.insert(key.text);
    const auto found = m_options.find(key.text);
    return found != m_options.end() ? found->second : nullptr;
}

QString OptionReader::text(ReadableKey key) {
    const Token* token = value(key);
    return token != nullptr ? token->text : QString();
}

bool OptionReader::is(ReadableKey key, const char* text) {
    return this->text(key).compare(QLatin1String(text), Qt::CaseInsensitive) == 0;
}

std::optional<Millis> OptionReader::duration(ReadableKey key) {
    static const QRegularExpression form(
        R"(^\s*(\d{1,15})\s*(?:(|ms|millis?|milliseconds?)|(s|secs?|seconds?)|(m|mins?|minutes?)|(h|hours?)|(d|days?))\s*$)",
        QRegularExpression::CaseInsensitiveOption);
    constexpr std::array kUnitOfGroup{Millis{0}, Millis{0}, Millis{1}, kSecond, kMinute, kHour, kDay};
    const Token* token = value(key);
    if (token == nullptr)
        return std::nullopt;
    const QRegularExpressionMatch match = form.match(token->text);
    if (!match.hasMatch())
        throw errorAt(
            token->line,
            Tr::tr("“%1” is not a duration. Write it like this: '5 s' or '200 ms'.").arg(token->text.left(40)));
    const Millis unit = kUnitOfGroup[static_cast<std::size_t>(match.lastCapturedIndex())];
    return checkedDuration(match.captured(1).toDouble() * static_cast<double>(unit), token->line);
}

std::optional<int> OptionReader::count(ReadableKey key) {
    const int number = text(key).toInt();
    return number > 0 ? std::optional(number) : std::nullopt;
}

bool OptionReader::hasKeyStartingWith(const QString& prefix) const {
    const auto first = m_options.lower_bound(prefix);
    return first != m_options.end() && first->first.startsWith(prefix);
}

Options OptionReader::unread() const {
    Options rest = m_options;
    std::erase_if(rest, [this](const auto& option) { return m_read.contains(option.first); });
    return rest;
}

} // namespace wmlab::sql
