#pragma once

#include "core/import/kafka/client.h"
#include "core/import/read_options.h"

namespace wmlab {

std::int64_t recordsBetween(const KafkaClient::Offsets& starts, const KafkaClient::Offsets& ends);

/// Where to start in each partition so that all cover the same time range: the last `since`, or else that of the
/// newest `mostRecords`. The places hold the first offsets.
KafkaClient::Offsets startOffsets(KafkaClient& client, const std::vector<KafkaPlace>& places,
                                  const KafkaClient::Offsets& ends, const KafkaOptions& options);

} // namespace wmlab
