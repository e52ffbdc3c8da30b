-- wall clock
-- Windows fire in silence too, and a
-- stalled partition loses its events.
function onEvent(event, timestamp, output) end

function onPeriodicEmit(output)
  output:emitWatermark(now() - delay)
end
