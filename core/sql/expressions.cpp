#include "core/sql/expressions.h"

#include "core/base/limits.h"
#include "core/text/tr.h"

#include <QRegularExpression>

#include <cmath>

namespace wmlab::sql {
namespace {

std::optional<Millis> unitNamed(const Token& token) {
    for (const auto& [name, unit] : {std::pair{"WEEK", 7 * kDay},
                                     {"DAY", kDay},
                                     {"HOUR", kHour},
                                     {"MINUTE", kMinute},
                                     {"SECOND", kSecond},
                                     {"MILLISECOND", Millis{1}}}) {
        if (token.is(name) || token.is((QByteArray(name) + 'S').constData()))
            return unit;
    }
    if (token.isAny({"MONTH", "MONTHS", "QUARTER", "YEAR", "YEARS"}))
        throw errorAt(token.line, Tr::tr("An interval of months or years has no fixed length. Give it in days."));
    return std::nullopt;
}

/// `1 02:03:04.5`, whose first field is in `unit`.
Millis literalOf(const Token& literal, Millis unit) {
    static const QRegularExpression form(R"(^\s*([-+]?)\s*(\d+(?:\.\d+)?(?:[ :]+\d+(?:\.\d+)?){0,3})\s*$)");
    static const QRegularExpression between("[ :]+");
    const QRegularExpressionMatch match = form.match(literal.text);
    if (!match.hasMatch())
        throw errorAt(literal.line,
                      Tr::tr("“%1” is not the length of an interval. Write it like this: INTERVAL '5' SECOND.")
                          .arg(literal.text.left(40)));
    double millis = 0;
    for (const QString& field : match.captured(2).split(between)) {
        millis += field.toDouble() * static_cast<double>(unit);
        unit /= unit == kDay ? 24 : 60;
    }
    return checkedDuration(match.captured(1) == "-" ? -millis : millis, literal.line);
}

std::optional<double> numberOf(Tokens tokens) {
    tokens = unwrapped(tokens);
    const double sign = take(tokens, {"-"}) ? -1 : 1;
    return tokens.size() == 1 && tokens[0].kind == Token::Kind::Number ? std::optional(sign * tokens[0].text.toDouble())
                                                                       : std::nullopt;
}

} // namespace

Millis checkedDuration(double millis, int line) {
    if (!(std::abs(millis) <= static_cast<double>(limits::kDuration) / 16))
        throw errorAt(line, Tr::tr("The interval is too long. Use a shorter one."));
    return std::llround(millis);
}

std::optional<Millis> intervalOf(Tokens tokens) {
    tokens = unwrapped(tokens);
    if (const std::vector<Tokens> factors = split(tokens, "*"); factors.size() == 2) {
        const std::size_t number = numberOf(factors[0]) ? 0 : 1;
        const std::optional<Millis> interval =
            numberOf(factors[number]) ? intervalOf(factors[1 - number]) : std::nullopt;
        return interval ? std::optional(checkedDuration(*numberOf(factors[number]) * static_cast<double>(*interval),
                                                        tokens[0].line))
                        : std::nullopt;
    }
    Millis sign = take(tokens, {"-"}) ? -1 : 1;
    if (!take(tokens, {"INTERVAL"}))
        return std::nullopt;
    sign *= take(tokens, {"-"}) ? -1 : 1;
    const std::optional<Millis> unit = tokens.size() >= 2 ? unitNamed(tokens[1]) : std::nullopt;
    const auto isQualifier = [](const Token& token) { return token.isGroup() || token.is("TO") || unitNamed(token); };
    if (!unit || !std::ranges::all_of(tokens.subspan(2), isQualifier))
        return std::nullopt;
    return sign * literalOf(tokens[0], *unit);
}

Shifted shiftedOf(Tokens tokens) {
    Shifted sum{unwrapped(tokens)};
    for (std::size_t place = sum.base.size(); place-- > 1;) {
        if (!sum.base[place].isAny({"+", "-"}) || sum.base[place - 1].isAny({"INTERVAL", "+", "-", "*"}))
            continue;
        const std::optional<Millis> term = intervalOf(sum.base.subspan(place + 1));
        if (!term)
            break;
        sum.shift = checkedDuration(static_cast<double>(sum.shift + (sum.base[place].is("-") ? -*term : *term)),
                                    tokens[0].line);
        sum.base = sum.base.first(place);
    }
    Shifted inner{sum.base};
    if (const auto add = argumentsOf(sum.base, "TIMESTAMPADD"); add && add->size() == 3 && numberOf((*add)[1])) {
        if (const std::optional<Millis> unit = unitNamed((*add)[0][0])) {
            inner = shiftedOf((*add)[2]);
            inner.shift += checkedDuration(*numberOf((*add)[1]) * static_cast<double>(*unit), tokens[0].line);
        }
    } else if (sum.base.size() == 1 && sum.base[0].isGroup()) {
        inner = shiftedOf(sum.base);
    }
    return {inner.base,
            inner.base.empty() ? 0 : checkedDuration(static_cast<double>(sum.shift + inner.shift), tokens[0].line)};
}

std::vector<Tokens> conjunctsOf(Tokens condition) {
    condition = unwrapped(condition);
    std::vector<Tokens> parts;
    int cases = 0;
    bool isBetween = false;
    std::size_t first = 0;
    for (std::size_t place = 0; place < condition.size(); ++place) {
        const Token& token = condition[place];
        if (token.is("CASE")) {
            ++cases;
        } else if (cases > 0) {
            cases -= token.is("END") ? 1 : 0;
        } else if (token.is("OR")) {
            return {condition};
        } else if (token.is("BETWEEN")) {
            isBetween = true;
        } else if (token.is("AND") && isBetween) {
            isBetween = false;
        } else if (token.is("AND")) {
            parts.push_back(condition.subspan(first, place - first));
            first = place + 1;
        }
    }
    if (parts.empty())
        return condition.empty() ? parts : std::vector{condition};
    parts.push_back(condition.subspan(first));
    std::vector<Tokens> all;
    for (const Tokens part : parts)
        std::ranges::copy(conjunctsOf(part), std::back_inserter(all));
    return all;
}

QStringList pathOf(Tokens tokens) {
    tokens = unwrapped(tokens);
    const QStringList path = takePath(tokens);
    return tokens.empty() ? path : QStringList();
}

std::vector<QStringList> pathsIn(Tokens tokens) {
    std::vector<QStringList> paths;
    while (!tokens.empty()) {
        if (const QStringList path = takePath(tokens); path.isEmpty()) {
            std::ranges::move(pathsIn(tokens[0].inner), std::back_inserter(paths));
            tokens = tokens.subspan(1);
        } else if (tokens.empty() || !tokens[0].isGroup()) {
            paths.push_back(path);
        }
    }
    return paths;
}

} // namespace wmlab::sql
