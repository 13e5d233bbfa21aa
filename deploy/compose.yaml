# See docs/operating/scaling.md. It needs .env, tls/fullchain.pem and tls/privkey.pem in this folder.
name: dominoes

x-service: &service
  restart: unless-stopped
  # Docker would otherwise keep every line for ever.
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "5"}

x-site: &site
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  environment:
    ALLOWED_HOSTS: ${ALLOWED_HOSTS:?set it in .env}
    DATABASE_URL: postgres://dominoes:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/dominoes
    DEFAULT_FROM_EMAIL: ${DEFAULT_FROM_EMAIL:-}
    DOMINOES_HTTPS: "true"
    DOMINOES_LIMITS: ${DOMINOES_LIMITS:-}
    DOMINOES_PROXIES: 172.28.0.10
    EMAIL_URL: ${EMAIL_URL:-}
    REDIS_URL: redis://redis:6379/0
    SECRET_KEY: ${SECRET_KEY:?set it in .env}
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

x-web: &web
  <<: *site
  command: [serve, --host, 0.0.0.0, --only, web]
  ulimits:
    nofile: 65536
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')
    interval: 10s
    timeout: 10s
    start_period: 60s

services:
  proxy:
    <<: *service
    image: nginx:stable
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      - ./tls:/etc/nginx/tls:ro
    depends_on: [web1, web2]
    # Over IPv4 alone, where they listen and know the proxy's address.
    extra_hosts: ["web1:172.28.0.11", "web2:172.28.0.12"]
    networks:
      default:
        ipv4_address: 172.28.0.10

  # Fixed addresses, because nginx looks their names up only when it starts.
  web1:
    <<: *web
    networks:
      default:
        ipv4_address: 172.28.0.11
  web2:
    <<: *web
    networks:
      default:
        ipv4_address: 172.28.0.12

  beat:
    <<: *site
    command: [serve, --only, beat, chores]
  clocks:
    <<: *site
    command: [serve, --only, clocks]
  computers:
    <<: *site
    command: [serve, --only, computers]
    # Keeps the expert's compiled search between restarts.
    volumes: ["compiled:/data"]

  postgres:
    <<: *service
    image: postgres:15
    # By default its log quotes failed statements and rows, hidden tiles and all.
    command: [postgres, -c, log_error_verbosity=terse, -c, log_min_error_statement=panic]
    environment:
      POSTGRES_USER: dominoes
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -q, -h, 127.0.0.1, -U, dominoes]
      interval: 2s
      retries: 30

  redis:
    <<: *service
    image: redis:7
    # It holds nothing whose loss matters.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

networks:
  default:
    # Otherwise Docker relays IPv6 visitors over IPv4, and they all come from its own address.
    enable_ipv6: true
    ipam:
      config:
        - subnet: 172.28.0.0/24
          ip_range: 172.28.0.128/25
        - subnet: fd6d:d0e5:28::/64

volumes:
  compiled:
  postgres:
