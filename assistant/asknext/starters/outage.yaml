title: Find the cause of a production outage
description: >-
  For a web service that is down, slow or failing. Its probabilities are model-labelled estimates that use
  will correct: say at the end what the cause was. Answer "don't know" where a question doesn't fit your
  system. A cost is roughly the minutes that a check takes, and a payoff the minutes of outage that an
  action saves.

# Priors are shares of a hundred incidents.
hypotheses:
  - {id: bad-release, prior: 15, text: A bug in a new release}
  - {id: bad-config, prior: 10, text: A bad configuration or feature-flag change}
  - {id: bad-migration, prior: 4, text: A database migration that went wrong}
  - {id: traffic-surge, prior: 6, text: More real traffic than there is capacity for}
  - {id: abuse, prior: 3, text: "An attack, a scraper or one runaway client"}
  - {id: retry-storm, prior: 2, text: Retries keeping the system overloaded after a blip}
  - {id: slow-query, prior: 6, text: An expensive query overloading the database}
  - {id: db-locks, prior: 3, text: A long transaction holding database locks}
  - {id: connection-leak, prior: 3, text: Leaked connections exhausting the database pool}
  - {id: db-down, prior: 4, text: The primary database went down or failed over}
  - {id: replica-lag, prior: 2, text: Read replicas lagging behind the primary}
  - {id: cache-failure, prior: 3, text: The cache is down or has been emptied}
  - {id: stuck-queue, prior: 4, text: Background workers are stuck or dead}
  - {id: memory-leak, prior: 4, text: The service is running out of memory}
  - {id: disk-full, prior: 4, text: A full disk}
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
    p_yes: 0.15
    likelihood: {bad-release: 0.95, bad-config: 0.92, bad-migration: 0.95, slow-query: 0.25, dns: 0.25,
      memory-leak: 0.25, connection-leak: 0.25, stuck-queue: 0.25, credentials: 0.25}
  - id: deploy
    text: Was new application code deployed in that hour?
    topic: changes
    help: The release pipeline shows what went out, and when. Library and base-image updates count.
    requires: {changed: [yes, unknown]}
    p_yes: 0.7
    likelihood: {bad-release: 0.97, bad-config: 0.2, dns: 0.4, credentials: 0.5}
  - id: config
    text: Was a setting, feature flag or routing rule changed in that hour?
    topic: changes
    help: Read the audit logs of the flag service and the cloud account, and the last infrastructure run.
    requires: {changed: [yes, unknown]}
    p_yes: 0.35
    likelihood: {bad-config: 0.95, bad-release: 0.12, bad-migration: 0.12, dns: 0.7, credentials: 0.6}
  - id: migration
    text: Did a schema migration or a backfill run in that hour?
    topic: changes
    help: Look at the newest rows of the migrations table, and for one that started but never finished.
    requires: {changed: [yes, unknown]}
    p_yes: 0.1
    likelihood: {bad-migration: 0.96, bad-config: 0.05, db-locks: 0.25, replica-lag: 0.4}
  - id: old-version-healthy
    text: Is the previous version healthy, where it still runs or after a rollback?
    topic: changes
    help: Split errors by version. If none of the old is left, roll one instance back, if the schema allows.
    cost: 4
    requires: {deploy: yes}
    p_yes: 0.08
    likelihood: {bad-release: 0.93, bad-config: 0.2, bad-migration: 0.3, memory-leak: 0.5,
      connection-leak: 0.5, slow-query: 0.3, stuck-queue: 0.3}
  - id: revert-helped
    text: Does it recover when you put that setting back?
    topic: changes
    help: Revert it for one instance or a slice of traffic, and allow time for the change to spread.
    cost: 4
    requires: {config: yes}
    p_yes: 0.06
    likelihood: {bad-config: 0.92, dns: 0.3, credentials: 0.3}

  # What users see
  - id: slow
    text: Are the requests that succeed much slower than usual?
    topic: symptoms
    help: Compare p95 latency with the same hour last week. If nothing succeeds, answer "don't know".
    p_yes: 0.15
    likelihood: {traffic-surge: 0.95, abuse: 0.9, retry-storm: 0.95, slow-query: 0.96, db-locks: 0.85,
      connection-leak: 0.8, cache-failure: 0.93, memory-leak: 0.7, bad-host: 0.6, cloud-fault: 0.55,
      vendor-outage: 0.5, bad-migration: 0.45, db-down: 0.35, dns: 0.3, bad-release: 0.2, bad-config: 0.2,
      replica-lag: 0.25, disk-full: 0.25, certificate: 0.05, credentials: 0.05, stuck-queue: 0.08}
  - id: errors
    text: Are more requests than usual ending in an error or a timeout?
    topic: symptoms
    help: Check the error rate at the load balancer, and try the site yourself from outside.
    p_yes: 0.93
    likelihood: {stuck-queue: 0.12, replica-lag: 0.3, slow-query: 0.7, cache-failure: 0.7, traffic-surge: 0.8,
      abuse: 0.8, vendor-outage: 0.85, bad-release: 0.88}
  - id: status
    text: Which HTTP status do most of the failing requests get?
    topic: symptoms
    help: Group the load balancer's log by status. Pick "no response" if clients can't connect at all.
    cost: 2
    requires: {errors: yes}
    answers: ["500", 502 or 503, 504 or timeout, 4xx, no response]
    likelihood:
      bad-release: [0.65, 0.17, 0.06, 0.1, 0.02]
      bad-config: [0.35, 0.3, 0.1, 0.17, 0.08]
      bad-migration: [0.63, 0.08, 0.25, 0.02, 0.02]
      traffic-surge: [0.08, 0.42, 0.42, 0.04, 0.04]
      abuse: [0.07, 0.38, 0.37, 0.08, 0.1]
      retry-storm: [0.08, 0.42, 0.42, 0.05, 0.03]
      slow-query: [0.18, 0.12, 0.66, 0.02, 0.02]
      db-locks: [0.25, 0.1, 0.61, 0.02, 0.02]
      connection-leak: [0.5, 0.16, 0.3, 0.02, 0.02]
      db-down: [0.64, 0.18, 0.14, 0.02, 0.02]
      replica-lag: [0.35, 0.05, 0.1, 0.48, 0.02]
      cache-failure: [0.3, 0.17, 0.48, 0.03, 0.02]
      stuck-queue: [0.35, 0.2, 0.33, 0.1, 0.02]
      memory-leak: [0.12, 0.66, 0.17, 0.02, 0.03]
      disk-full: [0.72, 0.18, 0.06, 0.02, 0.02]
      bad-host: [0.15, 0.42, 0.35, 0.02, 0.06]
      cloud-fault: [0.12, 0.33, 0.33, 0.02, 0.2]
      dns: [0.22, 0.2, 0.1, 0.02, 0.46]
      certificate: [0.15, 0.2, 0.03, 0.02, 0.6]
      credentials: [0.52, 0.12, 0.02, 0.32, 0.02]
      vendor-outage: [0.4, 0.22, 0.3, 0.05, 0.03]
      quota: [0.45, 0.2, 0.07, 0.26, 0.02]
  - id: stale
    text: Is the main complaint that updates, emails or results turn up late or never?
    topic: symptoms
    help: Read the first few reports. The site seems to work, but what people did doesn't show or arrive.
    p_yes: 0.05
    likelihood: {stuck-queue: 0.92, replica-lag: 0.88, vendor-outage: 0.2, quota: 0.25, credentials: 0.18,
      disk-full: 0.12, bad-release: 0.08}
  - id: one-feature
    text: Is only one feature or endpoint affected, while the rest works?
    topic: symptoms
    help: Split errors and latency by route, or try three unrelated pages.
    p_yes: 0.1
    likelihood: {vendor-outage: 0.85, quota: 0.8, credentials: 0.65, bad-release: 0.65, bad-migration: 0.6,
      stuck-queue: 0.75, db-locks: 0.5, bad-config: 0.4, slow-query: 0.3, replica-lag: 0.3, disk-full: 0.25,
      certificate: 0.25, dns: 0.2, db-down: 0.05, bad-host: 0.05}
  - id: nearly-all-fail
    text: Where it is failing, does nearly every attempt fail?
    topic: symptoms
    help: Repeat a failing request ten times. Answer no if several of the ten get through.
    requires: {errors: [yes, unknown]}
    p_yes: 0.2
    likelihood: {certificate: 0.92, credentials: 0.93, db-down: 0.88, bad-config: 0.75, bad-migration: 0.8,
      bad-release: 0.65, disk-full: 0.7, dns: 0.65, vendor-outage: 0.6, quota: 0.5, db-locks: 0.55,
      connection-leak: 0.45, retry-storm: 0.45, stuck-queue: 0.5, cloud-fault: 0.3, bad-host: 0.05,
      memory-leak: 0.12}
  - id: writes-only
    text: Does reading work, while saving or uploading fails or hangs?
    topic: symptoms
    help: Load a page, then change something on it. Or split errors by GET and POST.
    cost: 2
    p_yes: 0.07
    likelihood: {disk-full: 0.7, db-locks: 0.75, db-down: 0.45, bad-migration: 0.4, bad-release: 0.2,
      vendor-outage: 0.2, quota: 0.25, stuck-queue: 0.15, credentials: 0.15}
  - id: sudden
    text: Did it go from healthy to its worst within a couple of minutes?
    topic: symptoms
    help: Zoom the graph out to a day. Answer yes for a cliff, and no for a slope.
    p_yes: 0.85
    likelihood: {memory-leak: 0.15, connection-leak: 0.2, replica-lag: 0.15, stuck-queue: 0.25,
      traffic-surge: 0.3, slow-query: 0.45, bad-host: 0.6, abuse: 0.7, dns: 0.6, vendor-outage: 0.7,
      disk-full: 0.7, db-locks: 0.7, retry-storm: 0.7, bad-release: 0.75, certificate: 0.95, db-down: 0.95}
  - id: others-affected
    text: Are your other, unrelated services in trouble too?
    topic: symptoms
    help: Look at other teams' alerts, and at anything of yours that shares no code or database with this.
    p_yes: 0.07
    likelihood: {cloud-fault: 0.85, dns: 0.65, certificate: 0.3, retry-storm: 0.3, bad-host: 0.25,
      abuse: 0.2, bad-config: 0.15, vendor-outage: 0.15, bad-release: 0.03}

  # Traffic
  - id: traffic-up
    text: Is incoming traffic well above normal for this time of day?
    topic: traffic
    help: Compare requests per second at the load balancer with the same hour last week.
    p_yes: 0.06
    likelihood: {traffic-surge: 0.95, abuse: 0.92, retry-storm: 0.8, quota: 0.3, slow-query: 0.15,
      replica-lag: 0.15, stuck-queue: 0.12, cache-failure: 0.12}
  - id: few-sources
    text: Does the extra traffic come from a few clients, or look automated?
    topic: traffic
    help: Rank the access log by address, user agent, API key and path. Real visitors also load assets.
    cost: 2
    requires: {traffic-up: yes}
    p_yes: 0.15
    likelihood: {abuse: 0.92, traffic-surge: 0.06, retry-storm: 0.35, quota: 0.35}
  - id: known-event
    text: Is there a launch, a campaign or a news story that explains the traffic?
    topic: traffic
    help: Ask marketing, look at the top referrers, and see whether sign-ups or orders rose as well.
    requires: {traffic-up: yes}
    p_yes: 0.3
    likelihood: {traffic-surge: 0.8, abuse: 0.06, retry-storm: 0.1}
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
    likelihood: {retry-storm: 0.93, vendor-outage: 0.25, quota: 0.3, cloud-fault: 0.25, traffic-surge: 0.2}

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
    likelihood: {memory-leak: 0.88, bad-release: 0.25, bad-config: 0.25, disk-full: 0.35, bad-host: 0.35,
      traffic-surge: 0.25, abuse: 0.2, retry-storm: 0.3, db-down: 0.2, stuck-queue: 0.25, credentials: 0.15,
      connection-leak: 0.2, cloud-fault: 0.2, vendor-outage: 0.04}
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
    text: Is any disk full, on the application, database or queue hosts?
    topic: hosts
    help: Run `df -h`, and `df -i` for inodes. For a managed database, look at its free storage.
    cost: 2
    p_yes: 0.03
    likelihood: {disk-full: 0.95, bad-host: 0.08, db-down: 0.06, replica-lag: 0.06}
  - id: some-instances
    text: Are the failures confined to some machines or one zone, while the others are fine?
    topic: hosts
    help: Split errors and latency by host, then by zone or region.
    cost: 2
    p_yes: 0.06
    likelihood: {bad-host: 0.95, cloud-fault: 0.75, disk-full: 0.35, memory-leak: 0.3, connection-leak: 0.3,
      bad-release: 0.15, bad-config: 0.15, dns: 0.2, replica-lag: 0.15}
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
    likelihood: {bad-host: 0.8, cloud-fault: 0.55, disk-full: 0.25, db-down: 0.25, memory-leak: 0.12}
  - id: restart-helps
    text: Does restarting an instance cure it, at least for a while?
    topic: hosts
    help: Save its logs, restart just one, and watch it for a few minutes.
    cost: 4
    p_yes: 0.07
    likelihood: {memory-leak: 0.93, connection-leak: 0.93, stuck-queue: 0.5, db-down: 0.3, bad-host: 0.35,
      db-locks: 0.25, disk-full: 0.25, retry-storm: 0.15, dns: 0.15}

  # What the logs and traces say
  - id: database-involved
    text: Do the errors or slow traces point at the database?
    topic: logs
    help: Open the commonest error or one slow trace, and see whether it fails or waits in a database call.
    p_yes: 0.05
    likelihood: {slow-query: 0.95, db-locks: 0.95, connection-leak: 0.9, db-down: 0.95, bad-migration: 0.92,
      cache-failure: 0.6, disk-full: 0.45, replica-lag: 0.4, traffic-surge: 0.4, abuse: 0.35, retry-storm: 0.35,
      credentials: 0.25, cloud-fault: 0.25, dns: 0.15, bad-release: 0.12, bad-config: 0.12, bad-host: 0.1}
  - id: vendor-involved
    text: Are calls to an outside provider's API failing or timing out?
    topic: logs
    help: Split outgoing calls by host, or look for a payment, login, email or cloud API in the errors.
    p_yes: 0.04
    likelihood: {vendor-outage: 0.94, quota: 0.88, credentials: 0.65, dns: 0.4, cloud-fault: 0.35,
      certificate: 0.15, bad-config: 0.12, bad-release: 0.07, stuck-queue: 0.12}
  - id: new-exception
    text: Is the top error a new one in your own code, such as a null or type error?
    topic: logs
    help: Sort the error tracker by first seen. Timeouts and connection or database errors don't count.
    p_yes: 0.05
    likelihood: {bad-release: 0.78, bad-config: 0.3, bad-migration: 0.25, stuck-queue: 0.35, replica-lag: 0.15,
      vendor-outage: 0.1}
  - id: never-arrive
    text: Do the failing requests leave no trace in the application's own logs?
    topic: logs
    help: Send a failing request with a marker in its URL, and search for it. No trace means it died earlier.
    cost: 2
    requires: {errors: [yes, unknown]}
    p_yes: 0.06
    likelihood: {certificate: 0.7, dns: 0.6, cloud-fault: 0.55, bad-host: 0.45, memory-leak: 0.45,
      bad-config: 0.35, abuse: 0.35, traffic-surge: 0.3, retry-storm: 0.3, disk-full: 0.25, bad-release: 0.12}
  - id: tls-errors
    text: Do browsers or logs complain about a certificate or a TLS handshake?
    topic: logs
    help: Open the site in a browser, and search the logs for "x509", "certificate" and "handshake".
    p_yes: 0.02
    likelihood: {certificate: 0.95, bad-config: 0.05, dns: 0.08, credentials: 0.05}
  - id: name-errors
    text: Do browsers or logs say that a host name can't be resolved?
    topic: logs
    help: Search for NXDOMAIN, SERVFAIL, ENOTFOUND, "no such host" and "name resolution".
    p_yes: 0.02
    likelihood: {dns: 0.9, cloud-fault: 0.15, bad-config: 0.07, vendor-outage: 0.05, bad-host: 0.06}
  - id: auth-errors
    text: Is something that your service calls rejecting its credentials?
    topic: logs
    help: Search the logs for 401, 403, "access denied", "invalid token" and "authentication failed".
    p_yes: 0.02
    likelihood: {credentials: 0.93, bad-config: 0.15, quota: 0.12, vendor-outage: 0.06, certificate: 0.08}
  - id: limit-errors
    text: Is a provider replying with 429, "throttled" or "quota exceeded"?
    topic: logs
    help: Search the logs of outgoing calls, and the autoscaler's events. Your own rate limiter doesn't count.
    p_yes: 0.02
    likelihood: {quota: 0.92, vendor-outage: 0.06, traffic-surge: 0.12, abuse: 0.1, retry-storm: 0.15}
  - id: space-errors
    text: Do the logs say "no space left", or that a file can't be written?
    topic: logs
    help: Search application and database logs for ENOSPC, "disk full" and "could not write".
    p_yes: 0.02
    likelihood: {disk-full: 0.8, bad-host: 0.12}
  - id: schema-errors
    text: Do the errors name a missing column or table, or a broken constraint?
    topic: logs
    help: Search for "does not exist", "unknown column" and "violates".
    p_yes: 0.02
    likelihood: {bad-migration: 0.65, bad-release: 0.06, replica-lag: 0.06}

  # The database, the cache and the queue
  - id: db-busy
    text: Is the database's CPU or disk I/O near its limit?
    topic: data
    help: See the database's own dashboard. One that is slow but idle is waiting for something else.
    p_yes: 0.05
    likelihood: {slow-query: 0.93, cache-failure: 0.8, traffic-surge: 0.45, abuse: 0.4, retry-storm: 0.45,
      replica-lag: 0.5, bad-migration: 0.3, db-locks: 0.15, db-down: 0.12, bad-release: 0.08}
  - id: one-query
    text: Does one query, usually cheap or absent, now take most of the database's time?
    topic: data
    help: Rank queries by total time (pg_stat_statements, the slow query log), and compare with yesterday.
    cost: 2
    p_yes: 0.04
    likelihood: {slow-query: 0.9, db-locks: 0.45, bad-migration: 0.35, cache-failure: 0.25, replica-lag: 0.3,
      abuse: 0.2, traffic-surge: 0.1, bad-release: 0.07}
  - id: lock-waits
    text: Are many database sessions waiting for a lock?
    topic: data
    help: In PostgreSQL, look for wait_event_type Lock in pg_stat_activity; in MySQL, sys.innodb_lock_waits.
    cost: 2
    p_yes: 0.03
    likelihood: {db-locks: 0.95, bad-migration: 0.4, slow-query: 0.15, traffic-surge: 0.1, retry-storm: 0.1,
      connection-leak: 0.08}
  - id: idle-connections
    text: Is the connection pool full, although most of its connections sit idle?
    topic: data
    help: Compare the pool's in-use count with the sessions that the database shows as running a query.
    cost: 2
    p_yes: 0.04
    likelihood: {connection-leak: 0.9, db-locks: 0.12, vendor-outage: 0.1, db-down: 0.08}
  - id: db-failover
    text: Is the primary database unreachable, or has it just restarted or failed over?
    topic: data
    help: Read its event log, check its uptime, and connect to it by hand.
    p_yes: 0.02
    likelihood: {db-down: 0.94, disk-full: 0.25, cloud-fault: 0.25, slow-query: 0.05, connection-leak: 0.1,
      replica-lag: 0.08, bad-host: 0.06, dns: 0.08}
  - id: replicas-behind
    text: Are the read replicas much further behind than usual?
    topic: data
    help: See the replication lag graph, pg_stat_replication, or SHOW REPLICA STATUS.
    p_yes: 0.03
    likelihood: {replica-lag: 0.96, bad-migration: 0.25, slow-query: 0.2, db-down: 0.25, disk-full: 0.15,
      traffic-surge: 0.12, cache-failure: 0.12, cloud-fault: 0.12, db-locks: 0.08}
  - id: cache-misses
    text: Has the cache's hit rate dropped sharply, or the cache stopped answering?
    topic: data
    help: Graph hits against misses. For Redis, INFO also shows evictions and uptime.
    p_yes: 0.03
    likelihood: {cache-failure: 0.95, abuse: 0.25, cloud-fault: 0.15, traffic-surge: 0.08, bad-config: 0.06}
  - id: queue-stalled
    text: Is a job queue growing while its workers finish little or nothing?
    topic: data
    help: Look at the age of the oldest job, and at jobs finished per minute.
    p_yes: 0.1
    likelihood: {stuck-queue: 0.95, db-down: 0.5, db-locks: 0.35, disk-full: 0.3, vendor-outage: 0.25,
      quota: 0.25, credentials: 0.25, slow-query: 0.2, bad-migration: 0.25, cloud-fault: 0.25, dns: 0.2}

  # Providers, names and keys
  - id: vendor-status
    text: Does that provider, or do its other customers, report an incident?
    topic: providers
    help: Status pages often lag by half an hour, so look at outage trackers and social media as well.
    requires: {vendor-involved: [yes, unknown]}
    p_yes: 0.05
    likelihood: {vendor-outage: 0.75, cloud-fault: 0.5, dns: 0.15}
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
  - id: roll-back
    text: Roll back the last release
    payoffs: {bad-release: 60, bad-config: 10, memory-leak: 20, connection-leak: 20, slow-query: 10,
      bad-migration: -15}
  - id: revert-config
    text: Put the changed setting or flag back
    payoffs: {bad-config: 60, dns: 10, credentials: 5}
  - id: repair-migration
    text: Stop the migration, and bring schema and code back in step
    payoffs: {bad-migration: 60, replica-lag: 10, bad-release: -10}
  - id: scale-up
    text: Add capacity
    payoffs: {traffic-surge: 55, abuse: 15, retry-storm: 10, memory-leak: 15, slow-query: -15, db-locks: -10,
      connection-leak: -15, cache-failure: -10, quota: -10}
  - id: block-clients
    text: Block or rate-limit the offending clients at the edge
    payoffs: {abuse: 60, retry-storm: 15, traffic-surge: -15}
  - id: shed-load
    text: Turn off retries, shed load, then let traffic back slowly
    payoffs: {retry-storm: 60, traffic-surge: 25, abuse: 15, cache-failure: 25, slow-query: 10, quota: 15}
  - id: kill-query
    text: Kill the expensive or blocking query, and stop whatever sends it
    payoffs: {slow-query: 55, db-locks: 60, replica-lag: 15, bad-migration: 10}
  - id: restart
    text: Save a heap or connection dump, then restart instances a few at a time
    payoffs: {memory-leak: 45, connection-leak: 50, stuck-queue: 20, db-down: 10, cache-failure: -10,
      traffic-surge: -15, retry-storm: -15}
  - id: restore-primary
    text: Bring the primary back or promote a replica, then reconnect the clients
    payoffs: {db-down: 60, cloud-fault: 10, replica-lag: -40, slow-query: -20, bad-migration: -20}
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
    text: Grow the volume or clear old logs, but never the database's own files
    payoffs: {disk-full: 60}
  - id: drain
    text: Move traffic off the failing machine or zone
    payoffs: {bad-host: 60, cloud-fault: 45, disk-full: 10, traffic-surge: -25, abuse: -15, retry-storm: -25}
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
