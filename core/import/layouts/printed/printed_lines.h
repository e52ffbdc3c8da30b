#pragma once

#include "core/import/layouts/format.h"

#include <optional>
#include <span>

/// What Kafka's tools and Flink's print sink write: one record a line, with no quoting.
namespace wmlab {

/// The layout of the first lines, if it is one of these. `separator` is the user's, or empty.
std::optional<Format> printedFormat(std::span<const std::string_view> lines, std::string_view separator);

/// Cuts the lines of such a layout into cells.
class PrintedSplitter {
public:
    enum class Line { Record, Notice, Broken };

    explicit PrintedSplitter(const Format& format);
    /// `line` has no padding, and the cells point into it.
    Line split(std::string_view line);
    std::span<const std::string_view> cells() const { return m_cells; }

private:
    Line splitConsole(std::string_view line);

    Layout m_layout;
    std::string m_delimiter;
    std::vector<std::string_view> m_labels;
    std::vector<std::string_view> m_cells;
};

/// kcat's word that a partition exists, which is all that an empty one leaves in a dump.
struct PartitionEnd {
    std::string topic;
    int partition = 0;
};

std::optional<PartitionEnd> partitionEndIn(std::string_view line);

} // namespace wmlab
