#pragma once

#include "core/base/column.h"
#include "core/base/parallel.h"

#include <future>

namespace wmlab {

/// For a column that one thread fills by the gigabyte. The system hands out memory page by page as it is first written,
/// which can take as long as the work itself. So another core writes each chunk first.
template <typename T>
class ChunkSupply {
public:
    void push(Column<T>& column, const T& value) {
        if (column.size() % kChunkRows == 0 && column.size() >= 8 * kChunkRows && threadCount() > 1) [[unlikely]] {
            if (m_next.valid())
                column.addChunk(m_next.get());
            const auto task =
                std::make_shared<std::packaged_task<Values()>>([] { return Values(new T[kChunkRows]()); });
            m_next = task->get_future();
            runInBackground([task] { (*task)(); });
        }
        column.push(value);
    }

private:
    using Values = std::shared_ptr<T[]>;

    std::future<Values> m_next;
};

} // namespace wmlab
