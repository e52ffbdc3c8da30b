#pragma once

#include "app/document/live/live_request.h"
#include "app/document/live/sources/live_source.h"

namespace wmlab {

/// The request to continue reading a scenario's topics where reading ended. Nothing if a stream of it has no topic of
/// its own.
std::optional<LiveRequest> requestToContinue(const Scenario& scenario, const std::vector<ReadOptions>& readWith);

std::unique_ptr<LiveSource> kafkaSource(const LiveRequest& request, Inbox& inbox);

} // namespace wmlab
