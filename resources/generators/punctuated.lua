-- punctuated
function onEvent(event, timestamp, output)
  -- Try: if event.key == "a" then ... end
  output:emitWatermark(timestamp - delay - 1)
end

function onPeriodicEmit(output) end
