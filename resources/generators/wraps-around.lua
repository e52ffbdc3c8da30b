-- wraps around
local max = math.mininteger

function onEvent(event, timestamp, output)
  max = math.max(max, timestamp)
end

function onPeriodicEmit(output)
  output:emitWatermark(max - delay)
end
