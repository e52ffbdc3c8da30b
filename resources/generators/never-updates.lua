-- never updates
local max = 0

function onEvent(event, timestamp, output) end

function onPeriodicEmit(output)
  output:emitWatermark(max - delay)
end
