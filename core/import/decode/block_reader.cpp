#include "core/import/decode/block_reader.h"

#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/import/bytes/text_source.h"
#include "core/import/decode/collector.h"
#include "core/import/decode/quick_rows.h"
#include "core/text/limit_messages.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace wmlab {
namespace {

/// Small enough that a block and its records stay in a core's cache.
constexpr std::size_t kBlockBytes = std::size_t{1} << 18;

/// Each thread cuts a block off the source and decodes it. The batches are handed over in the order of the text.
///
/// Until a row shows the order of day and month, every block is read both ways, since the row that does may
/// be the last, and standard input cannot be read twice.
class BlockReader {
public:
    BlockReader(const Head& head, TextSource& source, const ReadOptions& options, const Progress& progress)
        : m_plan(head.plan), m_source(source), m_options(options), m_progress(progress), m_cutter(m_plan.format),
          m_carry(head.text.substr(m_plan.format.bodyOffset)), m_sourceEnded(head.isWhole) {
        const auto orders = m_plan.orderIsAmbiguous ? std::vector{DateOrder::DayFirst, DateOrder::MonthFirst}
                                                    : std::vector{m_plan.tsRules.order};
        for (const DateOrder order : orders) {
            m_collectors[indexOf(order)].emplace(m_plan, options, order);
            m_readings |= 1U << indexOf(order);
        }
    }

    LoadedInput read(Recording::Text& described) {
        // Past a handful of threads, reading and handing over are the limit.
        constexpr unsigned kMostThreads = 12;
        const std::size_t threads = m_sourceEnded ? 1 : std::min(threadCount(), kMostThreads);
        m_blocks.resize(threads == 1 ? 1 : 3 * threads);
        parallelFor(threads, [this](std::size_t) { work(); });
        if (m_error)
            std::rethrow_exception(m_error);
        return firstCollector().finish(!isOpen(), described, m_progress.stop);
    }

private:
    static constexpr std::size_t kOrders = 3;
    struct Block {
        /// In the buffer of the thread that decodes it.
        std::string_view text;
        std::array<Batch, kOrders> batches;
        double shareRead = 0;
        bool tooLong = false;
        bool isReady = false;
        std::exception_ptr error;
    };

    static std::size_t indexOf(DateOrder order) { return static_cast<std::size_t>(order); }
    bool isOpen() const { return std::popcount(m_readings.load()) > 1; }
    Collector& firstCollector() { return *m_collectors[static_cast<std::size_t>(std::countr_zero(m_readings.load()))]; }

    void work() {
        RowDecoder decoder(m_plan);
        QuickRows quick(m_plan, decoder);
        std::string buffer;
        while (Block* block = takeBlock(buffer)) {
            try {
                for (std::size_t order = 0; order < kOrders; ++order) {
                    if ((m_readings >> order & 1U) != 0) {
                        decoder.setOrder(static_cast<DateOrder>(order));
                        block->batches[order].decode(block->text, decoder, m_plan, m_options.skipBad, &quick);
                    }
                }
            } catch (...) {
                block->error = std::current_exception();
            }
            handOverWhatIsDue(*block);
        }
    }

    Block* takeBlock(std::string& buffer) {
        const std::scoped_lock lock(m_sourceMutex);
        {
            std::unique_lock turnLock(m_turnMutex);
            m_turnChanged.wait(turnLock, [this] { return m_blocksTaken - m_turn < m_blocks.size(); });
        }
        if (m_failed || m_allTaken)
            return nullptr;
        Block& block = m_blocks[m_blocksTaken++ % m_blocks.size()];
        block.text = {};
        try {
            cut(block, buffer);
        } catch (...) {
            block.error = std::current_exception();
        }
        m_allTaken = m_sourceEnded || block.error || block.tooLong;
        block.shareRead = m_source.shareRead();
        return &block;
    }

    /// The thread that completes the next block in order gives it to the collector, with any ready blocks after it.
    void handOverWhatIsDue(Block& decoded) {
        const double share = decoded.shareRead;
        std::unique_lock lock(m_turnMutex);
        decoded.isReady = true;
        while (m_blocks[m_turn % m_blocks.size()].isReady) {
            Block& due = m_blocks[m_turn % m_blocks.size()];
            due.isReady = false;
            lock.unlock();
            try {
                if (!m_failed)
                    handOver(due);
            } catch (...) {
                m_error = std::current_exception();
                m_failed = true;
            }
            lock.lock();
            ++m_turn;
            m_turnChanged.notify_one();
        }
        lock.unlock();
        if (m_progress.report && !m_failed && std::this_thread::get_id() == m_caller)
            m_progress.report(share);
    }

    /// The buffer only ever grows, so that it is not cleared for each block.
    void cut(Block& block, std::string& buffer) {
        std::size_t size = m_carry.size();
        buffer.resize(std::max(buffer.size(), size));
        m_carry.copy(buffer.data(), size);
        std::size_t whole = 0;
        while (whole == 0 && !m_sourceEnded && !block.tooLong) {
            const std::size_t wanted = std::max(kBlockBytes, std::min(size, limits::kLineBytes / 4));
            buffer.resize(std::max(buffer.size(), size + wanted));
            const std::size_t got = m_source.read(buffer.data() + size, wanted);
            size += got;
            m_sourceEnded = got < wanted;
            whole = m_cutter.wholeRows({buffer.data(), size});
            block.tooLong = whole == 0 && size > limits::kLineBytes + 2;
        }
        block.text = {buffer.data(), m_sourceEnded && !block.tooLong ? size : whole};
        m_carry.assign(buffer, block.text.size(), size - block.text.size());
    }

    void handOver(Block& block) {
        auto& batches = block.batches;
        throwIfStopped(m_progress.stop);
        if (block.error)
            std::rethrow_exception(block.error);
        if (block.tooLong)
            throw InputError(LineNumber{firstCollector().lines() + 1}, lineTooLong());
        if (const DateOrder proven = batches[indexOf(DateOrder::DayFirst)].provenOrder;
            isOpen() && proven != DateOrder::Unknown)
            m_readings = 1U << indexOf(proven);
        for (std::size_t order = 0; order < kOrders; ++order) {
            if ((m_readings >> order & 1U) != 0)
                m_collectors[order]->add(batches[order]);
            else
                m_collectors[order].reset();
        }
    }

    const Plan& m_plan;
    TextSource& m_source;
    const ReadOptions& m_options;
    const Progress& m_progress;
    const std::thread::id m_caller = std::this_thread::get_id();
    /// A bit for each DateOrder in which blocks are still read.
    std::atomic<unsigned> m_readings = 0;
    std::atomic<bool> m_failed = false;

    std::mutex m_sourceMutex;
    RowScanner m_cutter;
    std::string m_carry;
    bool m_sourceEnded;
    bool m_allTaken = false;
    std::size_t m_blocksTaken = 0;

    std::mutex m_turnMutex;
    std::condition_variable m_turnChanged;
    std::size_t m_turn = 0;
    /// A ring buffer, indexed by a block's number in the text.
    std::vector<Block> m_blocks;
    std::array<std::optional<Collector>, kOrders> m_collectors;
    std::exception_ptr m_error;
};

} // namespace

LoadedInput readRows(const Head& head, TextSource& source, const ReadOptions& options, Recording::Text& read,
                     const Progress& progress) {
    return BlockReader(head, source, options, progress).read(read);
}

} // namespace wmlab
