# Untested: it has never been run. See docs/teams.md.
services:
  database:
    image: pgvector/pgvector:pg17
    restart: unless-stopped
    environment:
      POSTGRES_USER: inforce
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, inforce]
      interval: 5s

  server:
    build: .
    init: true
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    environment:
      INFORCE_DATABASE: postgresql://inforce@database/inforce
      PGPASSWORD: ${POSTGRES_PASSWORD}
      # Links use the first address. Other services of this file call the second.
      INFORCE_URL: ${INFORCE_URL:-http://localhost:7410} http://server:7410
      INFORCE_WEBHOOK: ${INFORCE_WEBHOOK:-}
    ports:
      - 127.0.0.1:7410:7410  # for a proxy on this host that adds TLS

volumes:
  database:
