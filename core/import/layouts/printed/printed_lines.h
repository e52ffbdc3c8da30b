#pragma once

#include "core/import/layouts/format.h"

#include <optional>
#include <span>
#include <vector>

/// What Kafka's tools and Flink's print sink write: one record a line, with no quoting.
namespace wmlab {

/// Cuts the lines of one of these layouts into cells.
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

/// kcat's line `% Reached end of topic`. An empty partition leaves nothing else in a dump.
struct PartitionEnd {
    std::string topic;
    int partition = 0;
};

std::optional<PartitionEnd> partitionEndIn(std::string_view line);

} // namespace wmlab
