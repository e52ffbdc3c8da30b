#pragma once

#include "core/import/times/date_fields.h"

#include <QString>

#include <string>
#include <vector>

namespace wmlab {

/// A pattern in the letters of Java's DateTimeFormatter. Names are English, in any case.
class DatePattern {
public:
    /// Throws InputError, at the option `--time-format`, for a letter that it does not know.
    explicit DatePattern(const QString& pattern);
    std::optional<DateFields> parse(std::string_view text) const;

private:
    struct Part {
        /// 0 for literal text; `[` and `]` enclose an optional section.
        char letter = 0;
        int count = 0;
        /// A number that another follows directly has exactly `count` digits.
        bool fixed = false;
        std::string literal;
    };

    std::vector<Part> m_parts;
};

} // namespace wmlab
