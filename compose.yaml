# A federation on one host, behind its TLS proxy. In a file called .env, put POSTGRES_PASSWORD
# (letters and digits) and FLICKROLL_PUBLIC_URL.
x-flickroll: &flickroll
  build: .
  restart: unless-stopped
  volumes: [data:/data]
  environment:
    DATABASE_URL: postgres://flickroll:${POSTGRES_PASSWORD:?}@postgres/flickroll
    REDIS_URL: redis://redis:6379/0
    FLICKROLL_PUBLIC_URL: ${FLICKROLL_PUBLIC_URL:?set it in .env, such as https://league.example.org}
    # The port is published on loopback alone, so whatever reaches it is the host's own proxy.
    FLICKROLL_PROXY: "*"

services:
  web:
    <<: *flickroll
    ports: ["127.0.0.1:8000:8000"]
    # Each open page holds a connection, and the server takes up to 10,000.
    ulimits: {nofile: 10240}
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 60s
  worker:
    <<: *flickroll
    command: celery -A flickroll worker --concurrency 2
    depends_on: &after-migrations
      web: {condition: service_healthy}
      redis: {condition: service_started}
  beat:
    <<: *flickroll
    command: celery -A flickroll beat
    depends_on: *after-migrations
  postgres:
    image: postgres:16
    restart: unless-stopped
    environment:
      POSTGRES_USER: flickroll
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, flickroll]
      interval: 5s
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  data:
  postgres:
