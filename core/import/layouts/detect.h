#pragma once

#include "core/import/layouts/format.h"
#include "core/import/read_options.h"

#include <span>

namespace wmlab {

/// Decides the layout from the start of a text, which ends at a line's end if it can. What fits nothing is typed lines.
/// Throws InputError for what is not text, and for a bad zone or pattern.
Format detectFormat(std::string_view head, const ReadOptions& options);

/// The separator that the user gave, in which `\t` is a tab. Throws InputError if it cannot be one.
std::string separatorOf(const ReadOptions& options);

// The rest is what detectFormat() asks of each layout's folder.

/// The first lines of a text, trimmed, without empty ones and comments. They point into the text.
using SampleLines = std::span<const std::string_view>;

/// `separator` is the user's, or empty.
std::optional<Format> detectPrinted(SampleLines lines, std::string_view separator);
std::optional<Layout> detectJson(std::string_view head, SampleLines lines);

struct TypedEvidence {
    std::size_t goodLines = 0;
    /// Some line has a command, `p=` or `s=`, which no other layout has.
    bool hasOwnSyntax = false;
};
TypedEvidence detectTyped(SampleLines lines, const ReadOptions& options);

/// The best reading of `head` as delimited text, and how many of its rows then hold a time or a number.
std::pair<Format, std::size_t> detectDelimited(std::string_view head, const ReadOptions& options);
/// Whether a line that no rows follow yet may turn out to be a header.
bool mayBeHeader(std::string_view line, const ReadOptions& options);

} // namespace wmlab
