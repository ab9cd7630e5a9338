-- Returns a list that grows by a line such as "waypoint 2" or "arrive" for each event of a world or an agent.
return function(source)
  local log = {}
  for _, event in ipairs { "arrive", "fail", "cancel" } do
    source:on(event, function() log[#log + 1] = event end)
  end
  source:on("waypoint", function(_, index) log[#log + 1] = "waypoint " .. index end)
  return log
end
