#include "app/views/dataflow_layout.h"

namespace wmlab {
namespace {

constexpr std::size_t kMostRows = 20;
constexpr int kMostSubtasks = 8;

/// The first `most` of `all`, with `wanted` in place of the last if it is among the rest.
void keepFirst(std::vector<Lane>& all, std::size_t most, const std::optional<Lane>& wanted, bool& isPartial) {
    if (all.size() <= most)
        return;
    if (std::find(all.begin() + static_cast<std::ptrdiff_t>(most), all.end(), wanted) != all.end())
        all[most - 1] = *wanted;
    all.resize(most);
    isPartial = true;
}

} // namespace

DataflowLayout::DataflowLayout(const Run& run, Millis at, const QRectF& page) {
    const std::vector<Stream>& streams = run.settings().streams;
    const std::optional<Lane> holder = holderAt(run, at);
    std::vector<Lane> shownReaders;
    for (int index = 0; const Stream& stream : streams) {
        for (int reader = 0; reader < stream.readerCount(); ++reader)
            shownReaders.push_back({index, reader, -1});
        ++index;
    }
    keepFirst(shownReaders, kMostRows, holder ? std::optional(Lane{holder->stream, holder->reader, -1}) : std::nullopt,
              isPartial);

    // In rows first, since their height is not known until they are counted.
    double rows = 0;
    for (const Lane& reader : shownReaders) {
        const Stream& stream = streams[static_cast<std::size_t>(reader.stream)];
        std::vector<Lane> own;
        for (int partition = reader.reader; partition < stream.partitions; partition += stream.readerCount())
            own.push_back({reader.stream, reader.reader, partition});
        keepFirst(own, (kMostRows + shownReaders.size() - 1) / shownReaders.size(), holder, isPartial);
        const double first = rows;
        for (const Lane& partition : own)
            partitions.push_back({partition, QRectF(0, rows++, 0, 1), readers.size()});
        rows = std::max(rows, first + 1);
        readers.push_back({reader, QRectF(0, first, 0, rows - first)});
    }
    const double unit = page.width() / 100;
    rowHeight = std::min(page.height() / rows, 9 * unit);
    const double top = page.center().y() - rows * rowHeight / 2;
    const double gap = std::min(0.12 * rowHeight, 1.5 * unit);
    const auto place = [&](Node& node, double left, double width) {
        node.rect = {page.left() + left * unit, top + node.rect.top() * rowHeight + gap, width * unit,
                     node.rect.height() * rowHeight - 2 * gap};
    };
    for (Node& node : partitions)
        place(node, 0, 13);
    for (Node& node : readers)
        place(node, 26, 11);
    fanX = page.left() + 50 * unit;

    const int count = std::min(run.stage().parallelism, kMostSubtasks);
    isPartial = isPartial || count < run.stage().parallelism;
    const double height = std::min(page.height() / count, (7 + 2.6 * static_cast<double>(readers.size())) * unit);
    for (int index = 0; index < count; ++index)
        subtasks.emplace_back(page.left() + 57 * unit, page.center().y() + (index - count / 2.0) * height + 2,
                              27 * unit, height - 4);
    mainOutput = {page.left() + 88 * unit, page.center().y() - 11 * unit, 12 * unit, 10 * unit};
    sideOutput = mainOutput.translated(0, 12 * unit);
}

} // namespace wmlab
