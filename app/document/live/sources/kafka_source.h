#pragma once

#include "app/document/live/live_request.h"
#include "app/document/live/sources/live_source.h"

namespace wmlab {

/// The request for going on from where a scenario's topics were read to. Nothing if a stream of it has no topic of its
/// own.
std::optional<LiveRequest> requestToGoOn(const Scenario& scenario, const std::vector<ReadOptions>& readWith);

std::unique_ptr<LiveSource> kafkaSource(const LiveRequest& request, Inbox& inbox);

} // namespace wmlab
