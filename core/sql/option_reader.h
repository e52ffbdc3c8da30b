#pragma once

#include "core/formats/sql/options.h"
#include "core/model/settings.h"

#include <set>

namespace wmlab::sql {

/// Reads options, and remembers which were asked for. All others are ignored, and can be listed as such.
class OptionReader {
public:
    explicit OptionReader(Options options) : m_options(std::move(options)) {}

    /// Null if the option is not set.
    const Token* value(ReadableKey key);
    /// Empty if the option is not set.
    QString text(ReadableKey key);
    /// Whether it has that value, in any case.
    bool is(ReadableKey key, const char* text);
    /// From `5 s` or `200`. Throws InputError.
    std::optional<Millis> duration(ReadableKey key);
    /// Nothing unless it is a whole number above 0.
    std::optional<int> count(ReadableKey key);

    bool hasKeyStartingWith(const QString& prefix) const;
    /// The options that nobody has asked for.
    Options unread() const;

private:
    Options m_options;
    std::set<QString> m_read;
};

} // namespace wmlab::sql
