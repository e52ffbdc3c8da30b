-- marks idle
function onEvent(event, timestamp, output)
  if event.key == "bye" then
    output:markIdle()
  else
    output:emitWatermark(timestamp - delay - 1)
  end
end

function onPeriodicEmit(output) end
