x-hardened: &hardened
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  asknext:
    <<: *hardened
    build: .
    environment:
      ASKNEXT_STORE: redis://redis:6379
      ASKNEXT_TOKEN: ${ASKNEXT_TOKEN:?set it to a long random secret}
    ports: ["127.0.0.1:8000:8000"] # put a TLS proxy in front before you publish it further
    networks: [default, store]
    tmpfs: [/tmp]
    stop_grace_period: 35s
    depends_on:
      redis: { condition: service_healthy }

  redis:
    <<: *hardened
    image: redis:7.4
    user: redis
    # Every write is on disk before it is acknowledged, and nothing is evicted.
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    networks: [store]
    volumes: ["redis-data:/data"]
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 2s
      retries: 60

networks:
  store:
    internal: true

volumes:
  redis-data:
