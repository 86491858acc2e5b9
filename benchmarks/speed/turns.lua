-- For wrk: sends each request in a file once. A line holds a path and a body.
local requests, sent = {}, 0

function init(args)
  for line in io.lines(args[1]) do
    local path, body = line:match("(%S+) (.*)")
    requests[#requests + 1] = wrk.format("PUT", path, { ["Content-Type"] = "application/json" }, body)
  end
end

function request()
  sent = sent + 1
  return requests[sent] or wrk.format("GET", "/out-of-turns") -- a 404, which fails the run
end

function done(summary, latency)
  local errors = summary.errors
  print(summary.requests / summary.duration * 1e6, latency:percentile(99) / 1e3, errors.status + errors.read + errors.write)
end
