-- periodic
local max = math.mininteger + delay + 1

function onEvent(event, timestamp, output)
  max = math.max(max, timestamp)
end

function onPeriodicEmit(output)
  output:emitWatermark(max - delay - 1)
end
