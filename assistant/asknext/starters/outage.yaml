title: Find the cause of a production outage
description: >-
  For a web service that is down, slow or failing. Its probabilities are model-labelled estimates that use
  will correct: say at the end what the cause was. Answer "don't know" where a question doesn't fit your
  system. A cost is roughly the minutes that a check takes, and a payoff the minutes of outage that an
  action saves.
settings: {confidence: 0.95}  # above the default, since people under pressure misread a graph now and then

# Priors are shares of a hundred incidents.
hypotheses:
  - {id: bad-release, prior: 15, text: "A bug in the code, most often from the last release"}
  - {id: bad-config, prior: 10, text: A bad configuration or feature-flag change}
  - {id: bad-migration, prior: 3, text: A migration left the schema and the code out of step}
  - {id: traffic-surge, prior: 6, text: More real traffic than there is capacity for}
  - {id: abuse, prior: 3, text: "An attack, a scraper or one runaway client"}
  - {id: retry-storm, prior: 2, text: Retries keeping the system overloaded after a blip}
  - {id: slow-query, prior: 6, text: An expensive query overloading the database}
  - {id: db-locks, prior: 4, text: A long transaction or a migration holding database locks}
  - {id: connection-leak, prior: 3, text: Leaked connections exhausting the database pool}
  - {id: db-down, prior: 4, text: The primary database crashed or failed over}
  - {id: db-full, prior: 2, text: The database has run out of storage}
  - {id: replica-lag, prior: 2, text: Read replicas lagging behind the primary}
  - {id: cache-failure, prior: 3, text: The cache is down or has been emptied}
  - {id: stuck-queue, prior: 4, text: Background workers are stuck or dead}
  - {id: memory-leak, prior: 4, text: The service is running out of memory}
  - {id: disk-full, prior: 2, text: A full disk on an application or queue host}
  - {id: bad-host, prior: 3, text: One faulty machine}
  - {id: cloud-fault, prior: 4, text: A zone or network failure at the hosting provider}
  - {id: dns, prior: 3, text: A DNS failure}
  - {id: certificate, prior: 3, text: An expired or invalid TLS certificate}
  - {id: credentials, prior: 3, text: "An expired or revoked key, token or password"}
  - {id: vendor-outage, prior: 8, text: An outage at a third-party service}
  - {id: quota, prior: 3, text: A provider's quota or rate limit has been reached}

# p_yes stands for every cause that a likelihood leaves out. Where a question has `requires`, its
# probabilities are those among the incidents in which it would be asked.
questions:
  # What changed
  - id: changed
    text: Did a deploy, config change or migration go out in the hour before it began?
    topic: changes
    help: Set the first bad minute against the deploy log, the flag history and infrastructure changes.
    cost: 0.5
    p_yes: 0.15
    likelihood: {bad-release: 0.95, bad-migration: 0.95, bad-config: 0.92, db-locks: 0.45, slow-query: 0.25,
      dns: 0.25, memory-leak: 0.25, connection-leak: 0.25, stuck-queue: 0.25, credentials: 0.25}
  - id: what-changed
    text: What went out in that hour?
    topic: changes
    help: Library and image updates count as code. If a migration or a backfill ran, choose that.
    cost: 0.5
    requires: {changed: yes}
    answers: [code, a setting or flag, both code and a setting, a migration]
    likelihood:
      bad-release: [0.8, 0.03, 0.08, 0.09]
      bad-config: [0.09, 0.73, 0.15, 0.03]
      bad-migration: [0.05, 0.02, 0.02, 0.91]
      traffic-surge: [0.6, 0.25, 0.05, 0.1]
      abuse: [0.6, 0.25, 0.05, 0.1]
      retry-storm: [0.6, 0.25, 0.05, 0.1]
      slow-query: [0.6, 0.17, 0.05, 0.18]
      db-locks: [0.2, 0.06, 0.02, 0.72]
      connection-leak: [0.72, 0.15, 0.05, 0.08]
      db-down: [0.6, 0.25, 0.05, 0.1]
      db-full: [0.45, 0.2, 0.05, 0.3]
      replica-lag: [0.4, 0.15, 0.04, 0.41]
      cache-failure: [0.6, 0.25, 0.05, 0.1]
      stuck-queue: [0.7, 0.15, 0.05, 0.1]
      memory-leak: [0.72, 0.15, 0.05, 0.08]
      disk-full: [0.6, 0.25, 0.05, 0.1]
      bad-host: [0.6, 0.25, 0.05, 0.1]
      cloud-fault: [0.6, 0.25, 0.05, 0.1]
      dns: [0.33, 0.55, 0.07, 0.05]
      certificate: [0.6, 0.25, 0.05, 0.1]
      credentials: [0.4, 0.47, 0.07, 0.06]
      vendor-outage: [0.6, 0.25, 0.05, 0.1]
      quota: [0.6, 0.25, 0.05, 0.1]
  - id: old-version-healthy
    text: Is the previous version healthy, where it still runs or after a rollback?
    topic: changes
    help: Split errors by version. If none of the old is left, roll one instance back, if the schema allows.
    cost: 4
    requires: {what-changed: [code, both code and a setting]}
    p_yes: 0.08
    likelihood: {bad-release: 0.93, memory-leak: 0.5, connection-leak: 0.5, bad-migration: 0.3,
      slow-query: 0.3, stuck-queue: 0.3, bad-config: 0.2}
  - id: revert-helped
    text: Does it recover when you put that setting back?
    topic: changes
    help: Revert it for one instance or a slice of traffic, and allow time for the change to spread.
    cost: 4
    requires: {what-changed: [a setting or flag, both code and a setting]}
    p_yes: 0.06
    likelihood: {bad-config: 0.92, dns: 0.3, credentials: 0.3}
  - id: newer-build
    text: Is the running build less than a day old?
    topic: changes
    help: Read the version from a live instance. Some bugs wait for the morning's traffic or a nightly job.
    requires: {changed: [no, unknown]}
    p_yes: 0.3
    likelihood: {bad-release: 0.8, bad-migration: 0.8, memory-leak: 0.55, connection-leak: 0.55,
      slow-query: 0.4}
  - id: config-drift
    text: Does the live configuration differ from yesterday's?
    topic: changes
    help: Diff the live settings and flags, or run `terraform plan`. Look for edits made in a console.
    cost: 3
    requires: {changed: [no, unknown]}
    p_yes: 0.08
    likelihood: {bad-config: 0.85, dns: 0.25, credentials: 0.2}
  - id: reproduces
    text: Does the same request fail on the same build in staging or on a laptop?
    topic: changes
    help: Replay a failing request away from production's settings, data and load.
    cost: 5
    p_yes: 0.04
    likelihood: {bad-release: 0.75, vendor-outage: 0.35, bad-migration: 0.3, dns: 0.15, credentials: 0.15,
      quota: 0.15, bad-config: 0.1, certificate: 0.1}

  # What users see
  - id: slow
    text: Are the requests that succeed much slower than usual?
    topic: symptoms
    help: Compare p95 latency with the same hour last week. If nothing succeeds, answer "don't know".
    p_yes: 0.15
    likelihood: {slow-query: 0.96, traffic-surge: 0.95, retry-storm: 0.95, cache-failure: 0.93, abuse: 0.9,
      db-locks: 0.85, connection-leak: 0.8, memory-leak: 0.7, bad-host: 0.6, cloud-fault: 0.55,
      vendor-outage: 0.5, db-down: 0.35, dns: 0.3, replica-lag: 0.25, disk-full: 0.25, db-full: 0.25,
      bad-release: 0.2, bad-config: 0.2, stuck-queue: 0.08, certificate: 0.05, credentials: 0.05}
  - id: stale
    text: Is the main complaint that updates, emails or results turn up late or never?
    topic: symptoms
    help: Read the first few reports. The site seems to work, but what people did doesn't show or arrive.
    p_yes: 0.05
    likelihood: {stuck-queue: 0.92, replica-lag: 0.88, quota: 0.25, vendor-outage: 0.2, credentials: 0.18,
      disk-full: 0.12, bad-release: 0.08}
  - id: one-feature
    text: Is only one feature or endpoint affected, while the rest works?
    topic: symptoms
    help: Split errors and latency by route, or try three unrelated pages.
    p_yes: 0.1
    likelihood: {vendor-outage: 0.85, quota: 0.8, stuck-queue: 0.75, credentials: 0.65, bad-release: 0.65,
      bad-migration: 0.6, db-locks: 0.5, bad-config: 0.4, slow-query: 0.3, replica-lag: 0.3, disk-full: 0.25,
      certificate: 0.25, dns: 0.2, db-full: 0.15, db-down: 0.05, bad-host: 0.05}
  - id: nearly-all-fail
    text: For whatever is affected, does nearly every attempt end in an error?
    topic: symptoms
    help: Repeat a failing request ten times. Answer no if several of the ten get through, however slowly.
    p_yes: 0.2
    likelihood: {credentials: 0.93, certificate: 0.92, db-down: 0.88, db-full: 0.88, bad-migration: 0.8,
      bad-config: 0.75, bad-release: 0.65, dns: 0.65, vendor-outage: 0.6, disk-full: 0.55, db-locks: 0.55,
      quota: 0.5, connection-leak: 0.45, retry-storm: 0.45, cloud-fault: 0.3, memory-leak: 0.12,
      stuck-queue: 0.1, replica-lag: 0.08, bad-host: 0.05}
  - id: writes-only
    text: Does reading work, while saving or uploading fails or hangs?
    topic: symptoms
    help: Load a page, then change something on it. Or split errors by GET and POST.
    cost: 2
    p_yes: 0.07
    likelihood: {db-locks: 0.75, db-full: 0.65, disk-full: 0.5, db-down: 0.45, bad-migration: 0.4,
      quota: 0.25, bad-release: 0.2, vendor-outage: 0.2, stuck-queue: 0.15, credentials: 0.15}
  - id: sudden
    text: Did it go from healthy to its worst within a couple of minutes?
    topic: symptoms
    help: Zoom the graph out to a day. Answer yes for a cliff, and no for a slope.
    p_yes: 0.85
    likelihood: {certificate: 0.95, db-down: 0.95, db-full: 0.9, bad-release: 0.75, abuse: 0.7,
      vendor-outage: 0.7, disk-full: 0.7, db-locks: 0.7, retry-storm: 0.7, bad-host: 0.6, dns: 0.6,
      slow-query: 0.45, traffic-surge: 0.3, stuck-queue: 0.25, connection-leak: 0.2, memory-leak: 0.15,
      replica-lag: 0.15}
  - id: others-affected
    text: Are your other, unrelated services in trouble too?
    topic: symptoms
    help: Look at other teams' alerts, and at anything of yours that shares no code or database with this.
    p_yes: 0.07
    likelihood: {cloud-fault: 0.85, dns: 0.65, certificate: 0.3, retry-storm: 0.3, bad-host: 0.25, abuse: 0.2,
      bad-config: 0.15, vendor-outage: 0.15, bad-release: 0.03}

  # Traffic
  - id: traffic-up
    text: Is incoming traffic well above normal for this time of day?
    topic: traffic
    help: Compare requests per second at the load balancer with the same hour last week.
    p_yes: 0.06
    likelihood: {traffic-surge: 0.95, abuse: 0.92, retry-storm: 0.8, quota: 0.3, slow-query: 0.15,
      replica-lag: 0.15, stuck-queue: 0.12, cache-failure: 0.12}
  - id: few-sources
    text: Does much of the traffic come from a few clients, or from bots that are new to you?
    topic: traffic
    help: Rank the access log by address, user agent and API key, and compare with yesterday.
    cost: 2
    p_yes: 0.04
    likelihood: {abuse: 0.9, retry-storm: 0.25, quota: 0.15, slow-query: 0.1, traffic-surge: 0.06}
  - id: more-users
    text: Were many more real people than usual signing in or buying as it began?
    topic: traffic
    help: Look at the product's analytics. Bots and retries add requests, but not customers.
    p_yes: 0.04
    likelihood: {traffic-surge: 0.88, quota: 0.2, retry-storm: 0.12, abuse: 0.08, slow-query: 0.08}
  - id: known-event
    text: Is there a launch, a campaign or a news story that explains the traffic?
    topic: traffic
    help: Ask marketing, and look at the top referrers.
    requires: {traffic-up: yes}
    p_yes: 0.3
    likelihood: {traffic-surge: 0.8, retry-storm: 0.1, abuse: 0.06}
  - id: errors-came-first
    text: Did the errors start before the traffic rose?
    topic: traffic
    help: Put both on one graph, minute by minute. Load that follows errors is usually retries.
    requires: {traffic-up: yes}
    p_yes: 0.45
    likelihood: {retry-storm: 0.92, traffic-surge: 0.06, abuse: 0.06}
  - id: repeats
    text: Are your own services or apps sending each call several times over?
    topic: traffic
    help: Look at retry counters, or for one request id repeated in the logs. Compare calls per user request.
    cost: 3
    p_yes: 0.12
    likelihood: {retry-storm: 0.93, quota: 0.3, vendor-outage: 0.25, cloud-fault: 0.25, traffic-surge: 0.2}

  # The service's own machines
  - id: app-cpu
    text: Is CPU near its limit on most application instances?
    topic: hosts
    help: Check use against the limit for each instance. In containers, throttling counts too.
    p_yes: 0.05
    likelihood: {traffic-surge: 0.8, abuse: 0.75, retry-storm: 0.7, memory-leak: 0.35, cache-failure: 0.25,
      bad-release: 0.12, bad-config: 0.08}
  - id: restarts
    text: Are instances crashing or being restarted again and again?
    topic: hosts
    help: Look at uptime, or the RESTARTS column of `kubectl get pods`.
    p_yes: 0.08
    likelihood: {memory-leak: 0.88, disk-full: 0.45, bad-host: 0.35, retry-storm: 0.3, bad-release: 0.25,
      bad-config: 0.25, traffic-surge: 0.25, stuck-queue: 0.25, abuse: 0.2, db-down: 0.2,
      connection-leak: 0.2, cloud-fault: 0.2, credentials: 0.15, db-full: 0.15, vendor-outage: 0.04}
  - id: oom-killed
    text: Were they killed for lack of memory?
    topic: hosts
    help: Look for OOMKilled in `kubectl describe pod`, "Out of memory" in `dmesg`, or a heap error.
    requires: {restarts: yes}
    p_yes: 0.1
    likelihood: {memory-leak: 0.93, traffic-surge: 0.35, abuse: 0.35, retry-storm: 0.35, stuck-queue: 0.35,
      bad-release: 0.15}
  - id: memory-climbs
    text: Does each instance's memory climb steadily from the time it starts?
    topic: hosts
    help: Graph memory per instance over a day. A leak is a ramp, or a sawtooth if restarts reset it.
    p_yes: 0.05
    likelihood: {memory-leak: 0.92, connection-leak: 0.25, stuck-queue: 0.1, bad-release: 0.07}
  - id: disk
    text: Is a disk full on any application or queue host?
    topic: hosts
    help: Run `df -h`, and `df -i` for inodes. Logs and temporary files are the usual culprits.
    cost: 2
    p_yes: 0.03
    likelihood: {disk-full: 0.95, bad-host: 0.08}
  - id: some-instances
    text: Are the failures confined to some machines or one zone, while the others are fine?
    topic: hosts
    help: Split errors and latency by host, then by zone or region.
    cost: 2
    p_yes: 0.06
    likelihood: {bad-host: 0.95, cloud-fault: 0.75, disk-full: 0.65, memory-leak: 0.3, connection-leak: 0.3,
      dns: 0.2, bad-release: 0.15, bad-config: 0.15, replica-lag: 0.15}
  - id: one-machine
    text: Do all the failing instances run on the same machine?
    topic: hosts
    help: Map them to hosts, for example with `kubectl get pods -o wide`.
    requires: {some-instances: yes}
    p_yes: 0.2
    likelihood: {bad-host: 0.93, disk-full: 0.65, cloud-fault: 0.07}
  - id: host-faults
    text: Is a machine failing its health checks, or logging hardware or kernel errors?
    topic: hosts
    help: See the provider's instance status checks, NotReady in `kubectl get nodes`, and `dmesg -T`.
    cost: 2
    p_yes: 0.04
    likelihood: {bad-host: 0.8, cloud-fault: 0.55, disk-full: 0.4, db-down: 0.25, memory-leak: 0.12}
  - id: packet-loss
    text: Are packets being lost between your machines or zones?
    topic: hosts
    help: Run `mtr` from one zone to another, or graph TCP retransmissions.
    cost: 2
    p_yes: 0.03
    likelihood: {cloud-fault: 0.75, bad-host: 0.35, abuse: 0.2, dns: 0.05}
  - id: restart-helps
    text: Does restarting an instance cure it, at least for a while?
    topic: hosts
    help: Save its logs, restart just one, and watch it for a few minutes.
    cost: 4
    p_yes: 0.07
    likelihood: {memory-leak: 0.93, connection-leak: 0.93, stuck-queue: 0.5, disk-full: 0.4, bad-host: 0.35,
      db-down: 0.3, db-locks: 0.25, retry-storm: 0.15, dns: 0.15}

  # What the logs and traces say
  - id: where
    text: Where does a failing or slow request go wrong?
    topic: logs
    help: Follow one through its trace or stack trace. If the application never logged it, it died before that.
    cost: 3
    answers: [in our code, at the database, at the cache, at an outside API, before our app, nowhere visible]
    likelihood:
      bad-release: [0.77, 0.07, 0.02, 0.04, 0.06, 0.04]
      bad-config: [0.43, 0.1, 0.04, 0.12, 0.28, 0.03]
      bad-migration: [0.09, 0.83, 0.02, 0.02, 0.02, 0.02]
      traffic-surge: [0.35, 0.28, 0.03, 0.02, 0.3, 0.02]
      abuse: [0.33, 0.25, 0.03, 0.02, 0.35, 0.02]
      retry-storm: [0.35, 0.3, 0.02, 0.06, 0.25, 0.02]
      slow-query: [0.03, 0.89, 0.02, 0.02, 0.02, 0.02]
      db-locks: [0.03, 0.89, 0.02, 0.02, 0.02, 0.02]
      connection-leak: [0.09, 0.81, 0.02, 0.02, 0.04, 0.02]
      db-down: [0.02, 0.88, 0.02, 0.02, 0.04, 0.02]
      db-full: [0.03, 0.88, 0.02, 0.02, 0.03, 0.02]
      replica-lag: [0.1, 0.25, 0.02, 0.02, 0.02, 0.59]
      cache-failure: [0.04, 0.42, 0.48, 0.02, 0.02, 0.02]
      stuck-queue: [0.15, 0.04, 0.02, 0.05, 0.02, 0.72]
      memory-leak: [0.48, 0.02, 0.02, 0.02, 0.4, 0.06]
      disk-full: [0.62, 0.04, 0.04, 0.02, 0.22, 0.06]
      bad-host: [0.28, 0.08, 0.03, 0.02, 0.54, 0.05]
      cloud-fault: [0.05, 0.17, 0.06, 0.18, 0.52, 0.02]
      dns: [0.02, 0.1, 0.03, 0.27, 0.56, 0.02]
      certificate: [0.02, 0.06, 0.02, 0.15, 0.73, 0.02]
      credentials: [0.04, 0.22, 0.03, 0.67, 0.02, 0.02]
      vendor-outage: [0.02, 0.02, 0.02, 0.86, 0.05, 0.03]
      quota: [0.02, 0.04, 0.02, 0.85, 0.04, 0.03]
  - id: top-error
    text: What is the commonest new error in the logs or the browser about?
    topic: logs
    help: >-
      Group errors by message. A null, type or SQL error is an exception; 401 and 403 are access; 429 is a
      rate limit; "x509" is a certificate; NXDOMAIN and "no such host" are DNS.
    cost: 3
    answers: [an exception, a timeout, a failed connection, a certificate, DNS, access, a rate limit,
      memory or disk, nothing new]
    likelihood:
      bad-release: [0.7, 0.08, 0.05, 0.02, 0.02, 0.02, 0.02, 0.02, 0.07]
      bad-config: [0.36, 0.12, 0.2, 0.03, 0.04, 0.12, 0.03, 0.02, 0.08]
      bad-migration: [0.81, 0.05, 0.02, 0.02, 0.02, 0.02, 0.02, 0.02, 0.02]
      traffic-surge: [0.02, 0.58, 0.17, 0.02, 0.02, 0.02, 0.05, 0.04, 0.08]
      abuse: [0.02, 0.55, 0.17, 0.02, 0.02, 0.04, 0.06, 0.04, 0.08]
      retry-storm: [0.02, 0.6, 0.18, 0.02, 0.02, 0.02, 0.08, 0.04, 0.02]
      slow-query: [0.02, 0.71, 0.05, 0.02, 0.02, 0.02, 0.02, 0.02, 0.12]
      db-locks: [0.1, 0.73, 0.02, 0.02, 0.02, 0.02, 0.02, 0.02, 0.05]
      connection-leak: [0.04, 0.54, 0.3, 0.02, 0.02, 0.02, 0.02, 0.02, 0.02]
      db-down: [0.15, 0.15, 0.58, 0.02, 0.02, 0.02, 0.02, 0.02, 0.02]
      db-full: [0.12, 0.05, 0.28, 0.02, 0.02, 0.02, 0.02, 0.45, 0.02]
      replica-lag: [0.28, 0.08, 0.02, 0.02, 0.02, 0.02, 0.02, 0.02, 0.52]
      cache-failure: [0.02, 0.4, 0.35, 0.02, 0.02, 0.02, 0.02, 0.05, 0.1]
      stuck-queue: [0.3, 0.08, 0.06, 0.02, 0.02, 0.02, 0.02, 0.04, 0.44]
      memory-leak: [0.02, 0.15, 0.18, 0.02, 0.02, 0.02, 0.02, 0.52, 0.05]
      disk-full: [0.06, 0.02, 0.08, 0.02, 0.02, 0.02, 0.02, 0.74, 0.02]
      bad-host: [0.02, 0.45, 0.32, 0.02, 0.04, 0.02, 0.02, 0.06, 0.05]
      cloud-fault: [0.02, 0.46, 0.36, 0.02, 0.06, 0.02, 0.02, 0.02, 0.02]
      dns: [0.02, 0.08, 0.05, 0.02, 0.75, 0.02, 0.02, 0.02, 0.02]
      certificate: [0.02, 0.02, 0.04, 0.82, 0.02, 0.02, 0.02, 0.02, 0.02]
      credentials: [0.04, 0.02, 0.02, 0.02, 0.02, 0.82, 0.02, 0.02, 0.02]
      vendor-outage: [0.2, 0.43, 0.2, 0.02, 0.02, 0.04, 0.03, 0.02, 0.04]
      quota: [0.04, 0.03, 0.02, 0.02, 0.02, 0.07, 0.76, 0.02, 0.02]
  - id: schema-errors
    text: Do the errors name a missing column or table, or a broken constraint?
    topic: logs
    help: Search for "does not exist", "unknown column" and "violates".
    p_yes: 0.02
    likelihood: {bad-migration: 0.85, bad-release: 0.06, replica-lag: 0.06}

  # The database, the cache and the queue
  - id: db-busy
    text: Is the database's CPU or disk I/O near its limit?
    topic: data
    help: See the database's own dashboard. One that is slow but idle is waiting for something else.
    p_yes: 0.05
    likelihood: {slow-query: 0.93, cache-failure: 0.8, replica-lag: 0.5, traffic-surge: 0.45,
      retry-storm: 0.45, abuse: 0.4, db-locks: 0.15, db-down: 0.12, db-full: 0.12, bad-migration: 0.1,
      bad-release: 0.08}
  - id: one-query
    text: Does one query, usually cheap or absent, now take most of the database's time?
    topic: data
    help: Rank queries by total time (pg_stat_statements, the slow query log), and compare with yesterday.
    cost: 2
    p_yes: 0.04
    likelihood: {slow-query: 0.9, db-locks: 0.45, replica-lag: 0.3, cache-failure: 0.25, abuse: 0.2,
      traffic-surge: 0.1, bad-release: 0.07}
  - id: more-queries
    text: Is the database receiving far more queries a second than usual?
    topic: data
    help: Count queries, not their time. A busy database with the usual count is running costlier ones.
    requires: {db-busy: yes}
    p_yes: 0.2
    likelihood: {cache-failure: 0.93, traffic-surge: 0.92, retry-storm: 0.88, abuse: 0.8, replica-lag: 0.6,
      bad-release: 0.6, slow-query: 0.1, db-locks: 0.1}
  - id: lock-waits
    text: Are many database sessions waiting for a lock?
    topic: data
    help: In PostgreSQL, look for wait_event_type Lock in pg_stat_activity; in MySQL, sys.innodb_lock_waits.
    cost: 2
    p_yes: 0.03
    likelihood: {db-locks: 0.95, slow-query: 0.15, traffic-surge: 0.1, retry-storm: 0.1,
      connection-leak: 0.08, bad-migration: 0.06}
  - id: old-transaction
    text: Has one transaction been open since about the time it began?
    topic: data
    help: Sort pg_stat_activity by xact_start, or MySQL's innodb_trx by trx_started.
    cost: 2
    p_yes: 0.04
    likelihood: {db-locks: 0.88, replica-lag: 0.35, connection-leak: 0.25, slow-query: 0.2, stuck-queue: 0.12,
      db-full: 0.12}
  - id: idle-connections
    text: Is the connection pool full, although most of its connections sit idle?
    topic: data
    help: Compare the pool's in-use count with the sessions that the database shows as running a query.
    cost: 2
    p_yes: 0.04
    likelihood: {connection-leak: 0.9, db-locks: 0.12, vendor-outage: 0.1, db-down: 0.08}
  - id: connections-climb
    text: Had the number of open database connections been climbing for an hour or more?
    topic: data
    help: Graph it over a day. A leak is a ramp that ignores traffic; other trouble makes a sudden step.
    p_yes: 0.04
    likelihood: {connection-leak: 0.85, traffic-surge: 0.2, slow-query: 0.15, memory-leak: 0.12,
      db-locks: 0.08}
  - id: db-failover
    text: Did the primary database stop, restart or fail over when it began?
    topic: data
    help: Read its event log, and check its uptime.
    p_yes: 0.02
    likelihood: {db-down: 0.94, db-full: 0.45, cloud-fault: 0.2, replica-lag: 0.08, bad-host: 0.06,
      slow-query: 0.05}
  - id: db-refuses
    text: Does a trivial write fail when you try it by hand at the application's database address?
    topic: data
    help: Connect from an application host and write to a scratch table. "Read-only" counts as failing.
    cost: 3
    p_yes: 0.03
    likelihood: {db-full: 0.88, db-down: 0.82, connection-leak: 0.3, cloud-fault: 0.2, dns: 0.2,
      credentials: 0.2, bad-config: 0.1, certificate: 0.06}
  - id: db-storage
    text: Is the database out of storage?
    topic: data
    help: Look at the free space on its data and log volumes.
    p_yes: 0.02
    likelihood: {db-full: 0.96, replica-lag: 0.05, db-down: 0.01}
  - id: replicas-behind
    text: Are the read replicas much further behind than usual?
    topic: data
    help: See the replication lag graph, pg_stat_replication, or SHOW REPLICA STATUS.
    p_yes: 0.03
    likelihood: {replica-lag: 0.96, db-full: 0.35, db-down: 0.25, slow-query: 0.2, bad-migration: 0.12,
      traffic-surge: 0.12, cache-failure: 0.12, cloud-fault: 0.12, db-locks: 0.08}
  - id: cache-misses
    text: Is the application getting far fewer cache hits than usual?
    topic: data
    help: Graph the share of lookups that hit. Count errors as misses.
    p_yes: 0.03
    likelihood: {cache-failure: 0.95, abuse: 0.25, cloud-fault: 0.15, traffic-surge: 0.08, bad-config: 0.06}
  - id: cache-emptied
    text: Is a cache node down, or was one just restarted or flushed?
    topic: data
    help: Check each node's uptime and number of keys. For Redis, INFO shows both.
    cost: 2
    p_yes: 0.02
    likelihood: {cache-failure: 0.82, cloud-fault: 0.15, bad-host: 0.06}
  - id: queue-stalled
    text: Is a job queue growing while its workers finish little or nothing?
    topic: data
    help: Look at the age of the oldest job, and at jobs finished per minute.
    p_yes: 0.1
    likelihood: {stuck-queue: 0.95, db-full: 0.6, db-down: 0.5, db-locks: 0.35, disk-full: 0.25,
      vendor-outage: 0.25, quota: 0.25, credentials: 0.25, bad-migration: 0.25, cloud-fault: 0.25,
      slow-query: 0.2, dns: 0.2}
  - id: workers-stuck
    text: Are the workers gone, hung, or failing on the same job again and again?
    topic: data
    help: Read one worker's log. Answer no if it takes up different jobs and each of them fails or crawls.
    cost: 2
    requires: {queue-stalled: yes}
    p_yes: 0.15
    likelihood: {stuck-queue: 0.93, memory-leak: 0.4, disk-full: 0.35, db-locks: 0.35, bad-release: 0.35}

  # Providers, names and keys
  - id: vendor-status
    text: Is a third-party service that you depend on reported to be down?
    topic: providers
    help: Think of payments, login, email and CDN. Status pages lag, so look at outage trackers too.
    p_yes: 0.05
    likelihood: {vendor-outage: 0.75, cloud-fault: 0.35, dns: 0.15}
  - id: vendor-fails-elsewhere
    text: Does that API also fail from your laptop, with another account's key?
    topic: providers
    help: Repeat the call with curl. If it works there, the trouble is with your account or your network.
    cost: 2
    requires: {where: at an outside API}
    p_yes: 0.06
    likelihood: {vendor-outage: 0.88, cloud-fault: 0.4, certificate: 0.4, dns: 0.25}
  - id: cloud-status
    text: Does your hosting provider report trouble in your region?
    topic: providers
    help: Your account's health dashboard usually knows before the public status page does.
    p_yes: 0.02
    likelihood: {cloud-fault: 0.72, dns: 0.15, vendor-outage: 0.1, db-down: 0.1, bad-host: 0.06}
  - id: usage-at-limit
    text: Does a provider's console show usage at its limit, or an unpaid bill?
    topic: providers
    help: Open the quota and billing pages of the provider whose calls fail.
    cost: 3
    p_yes: 0.02
    likelihood: {quota: 0.88, traffic-surge: 0.1, abuse: 0.08, credentials: 0.05}
  - id: secret-expired
    text: Has a key, token or password that the service uses just expired or been rotated?
    topic: providers
    help: Check the secret store's history and the key's expiry date. Has its owner left the company?
    cost: 3
    p_yes: 0.03
    likelihood: {credentials: 0.87, certificate: 0.15, bad-config: 0.08}
  - id: certificate-invalid
    text: Does the failing host's certificate fail to verify?
    topic: providers
    help: Run `curl -vI https://HOST`, for internal hosts too. Look at the dates, the name and the chain.
    cost: 2
    p_yes: 0.02
    likelihood: {certificate: 0.92, dns: 0.1, bad-config: 0.04}
  - id: lookup-fails
    text: Does looking up the failing host's name give an error or the wrong address?
    topic: providers
    help: Run `dig HOST` from an affected machine, and compare it with a public resolver's answer.
    cost: 2
    p_yes: 0.02
    likelihood: {dns: 0.92, cloud-fault: 0.12, bad-config: 0.05}

# An action pays 0 where it neither helps nor harms.
decisions:
  - id: keep-looking  # outweighs acting on a weak guess
    text: Change nothing yet. Call in help, tell your users, and keep looking
    payoffs: {bad-release: 15, bad-config: 15, bad-migration: 15, traffic-surge: 15, abuse: 15,
      retry-storm: 15, slow-query: 15, db-locks: 15, connection-leak: 15, db-down: 15, db-full: 15,
      replica-lag: 15, cache-failure: 15, stuck-queue: 15, memory-leak: 15, disk-full: 15, bad-host: 15,
      cloud-fault: 15, dns: 15, certificate: 15, credentials: 15, vendor-outage: 15, quota: 15}
  - id: roll-back
    text: Roll back the last release
    payoffs: {bad-release: 60, memory-leak: 20, connection-leak: 20, bad-config: 10, slow-query: 10,
      bad-migration: -15}
  - id: revert-config
    text: Put the changed setting or flag back
    payoffs: {bad-config: 60, dns: 10, credentials: 5}
  - id: repair-migration
    text: Finish or reverse the migration, so that schema and code agree
    payoffs: {bad-migration: 60, bad-release: -10}
  - id: scale-up
    text: Add capacity
    payoffs: {traffic-surge: 55, abuse: 15, memory-leak: 15, retry-storm: 10, db-locks: -10,
      cache-failure: -10, quota: -10, slow-query: -15, connection-leak: -15}
  - id: block-clients
    text: Block or rate-limit the offending clients at the edge
    payoffs: {abuse: 60, retry-storm: 15, traffic-surge: -15}
  - id: shed-load
    text: Turn off retries, shed load, then let traffic back slowly
    payoffs: {retry-storm: 60, traffic-surge: 25, cache-failure: 25, abuse: 15, quota: 15, slow-query: 10}
  - id: kill-query
    text: Kill the expensive or blocking query, and stop whatever sends it
    payoffs: {db-locks: 60, slow-query: 55, replica-lag: 15}
  - id: restart
    text: Save a heap or connection dump, then restart instances a few at a time
    payoffs: {connection-leak: 50, memory-leak: 45, stuck-queue: 20, db-down: 10, cache-failure: -10,
      traffic-surge: -15, retry-storm: -15}
  - id: restore-primary
    text: Bring the primary back or promote a replica, then reconnect the clients
    payoffs: {db-down: 60, cloud-fault: 10, slow-query: -20, bad-migration: -20, replica-lag: -40}
  - id: read-from-primary
    text: Send reads to the primary, and pause bulk writes until the replicas catch up
    payoffs: {replica-lag: 50, slow-query: -20, cache-failure: -20, traffic-surge: -20}
  - id: restore-cache
    text: Bring the cache back, and limit traffic while it warms
    payoffs: {cache-failure: 55}
  - id: unstick-workers
    text: Set the failing job aside, and restart the workers
    payoffs: {stuck-queue: 55}
  - id: free-disk
    text: Grow the volume or clear old logs, but never delete the database's own files
    payoffs: {disk-full: 60, db-full: 60}
  - id: drain
    text: Move traffic off the failing machine or zone
    payoffs: {bad-host: 60, cloud-fault: 45, disk-full: 10, abuse: -15, traffic-surge: -25, retry-storm: -25}
  - id: repair-dns
    text: Restore the DNS record, the resolver or the domain's registration
    payoffs: {dns: 50}
  - id: renew-certificate
    text: Renew the certificate, and reload whatever serves it
    payoffs: {certificate: 60}
  - id: replace-secret
    text: Issue a new secret and roll it out
    payoffs: {credentials: 60}
  - id: bypass-vendor
    text: Switch to a fallback or turn the feature off, and tell your users
    payoffs: {vendor-outage: 40, quota: 15, credentials: 10}
  - id: raise-quota
    text: Get the limit raised, and cut the calls that can wait
    payoffs: {quota: 50}
