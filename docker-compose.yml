# docker compose up                                     the service on PostgreSQL, at http://127.0.0.1:3000
# docker compose --profile citus up playledger-citus    the service on Citus with two workers, at port 3001
#
# Unless PLAYLEDGER_ADMIN_KEY is set: docker compose exec playledger cat /data/admin.key
name: playledger

x-database-health:
  &database-health # Over TCP, because the image's first start runs a temporary server on the socket alone.
  test: [CMD, pg_isready, --host, 127.0.0.1, --username, playledger]
  interval: 2s
  timeout: 3s
  retries: 30

x-service: &service
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s

x-citus-node: &citus-node
  image: citusdata/citus:13.2.0
  profiles: [citus]
  restart: unless-stopped
  healthcheck: *database-health
  environment:
    POSTGRES_USER: playledger
    # The nodes call each other on the compose network, and publish no port.
    POSTGRES_HOST_AUTH_METHOD: trust

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    healthcheck: *database-health
    environment:
      POSTGRES_USER: playledger
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-playledger}
    volumes:
      - postgres:/var/lib/postgresql/data

  playledger:
    <<: *service
    depends_on:
      postgres: { condition: service_healthy }
    environment:
      # Plain text, because the database is on the compose network alone, and has no certificate.
      DATABASE_URL: postgres://playledger@postgres/playledger?sslmode=disable
      # Not in the URL, where / # and % would have to be encoded.
      PGPASSWORD: ${POSTGRES_PASSWORD:-playledger}
      PLAYLEDGER_ADMIN_KEY: ${PLAYLEDGER_ADMIN_KEY:-}
      PLAYLEDGER_METRICS_KEY: ${PLAYLEDGER_METRICS_KEY:-}
      PLAYLEDGER_PUBLIC_URL: ${PLAYLEDGER_PUBLIC_URL:-http://127.0.0.1:3000}
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - playledger:/data

  citus-coordinator:
    <<: *citus-node
    volumes:
      - citus-coordinator:/var/lib/postgresql/data

  citus-worker-1:
    <<: *citus-node
    volumes:
      - citus-worker-1:/var/lib/postgresql/data

  citus-worker-2:
    <<: *citus-node
    volumes:
      - citus-worker-2:/var/lib/postgresql/data

  # Joins the workers to the coordinator, and ends. Running it again changes nothing.
  citus-join:
    image: citusdata/citus:13.2.0
    profiles: [citus]
    depends_on:
      citus-coordinator: { condition: service_healthy }
      citus-worker-1: { condition: service_healthy }
      citus-worker-2: { condition: service_healthy }
    healthcheck: { disable: true }
    entrypoint:
      - psql
      - --set=ON_ERROR_STOP=1
      - --dbname=postgres://playledger@citus-coordinator/playledger
      - --command=SELECT citus_set_coordinator_host('citus-coordinator', 5432)
      - --command=SELECT citus_add_node('citus-worker-1', 5432)
      - --command=SELECT citus_add_node('citus-worker-2', 5432)

  playledger-citus:
    <<: *service
    profiles: [citus]
    depends_on:
      citus-join: { condition: service_completed_successfully }
    environment:
      DATABASE_URL: postgres://playledger@citus-coordinator/playledger?sslmode=disable
      PLAYLEDGER_ADMIN_KEY: ${PLAYLEDGER_ADMIN_KEY:-}
      PLAYLEDGER_METRICS_KEY: ${PLAYLEDGER_METRICS_KEY:-}
      PLAYLEDGER_PUBLIC_URL: ${PLAYLEDGER_PUBLIC_URL:-http://127.0.0.1:3001}
    ports:
      - 127.0.0.1:3001:3000
    volumes:
      - playledger-citus:/data

volumes:
  postgres:
  playledger:
  citus-coordinator:
  citus-worker-1:
  citus-worker-2:
  playledger-citus:
