# docker compose up                                  one node, at http://127.0.0.1:8000
# docker compose --profile cluster up nginx          two nodes, at http://127.0.0.1:8080
name: tapete

x-environment: &environment
  TAPETE_DATABASE_URL: postgresql://tapete@/tapete?host=/run/postgresql

x-node: &node
  build: .
  environment: *environment
  init: true
  restart: unless-stopped
  ulimits:
    nofile: 65536
  volumes:
    - socket:/run/postgresql
  depends_on:
    postgres:
      condition: service_healthy

x-node-behind-nginx: &node-behind-nginx
  <<: *node
  profiles: [cluster]
  environment:
    <<: *environment
    TAPETE_TRUSTED_PROXIES: 172.29.87.2

services:
  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    # The only way in is its socket, which the nodes share. So there is no password to keep.
    network_mode: none
    environment:
      # The image wants one for its superuser. This one is random, and nobody learns it.
      POSTGRES_PASSWORD_FILE: /proc/sys/kernel/random/uuid
    configs:
      - source: first-start
        target: /docker-entrypoint-initdb.d/tapete.sql
    volumes:
      - postgres:/var/lib/postgresql/data
      - socket:/var/run/postgresql
    healthcheck:
      # Over TCP, because the image's first-time set-up already answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tapete]
      interval: 2s
      retries: 30

  tapete:
    <<: *node
    ports:
      - 127.0.0.1:8000:8000

  # Their addresses are fixed, because nginx looks them up only once.
  node1:
    <<: *node-behind-nginx
    networks:
      default:
        ipv4_address: 172.29.87.11

  node2:
    <<: *node-behind-nginx
    networks:
      default:
        ipv4_address: 172.29.87.12

  nginx:
    image: nginx:stable-alpine
    profiles: [cluster]
    restart: unless-stopped
    ulimits:
      nofile: 65536
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
    ports:
      - 127.0.0.1:8080:8080
    networks:
      default:
        ipv4_address: 172.29.87.2
    depends_on:
      node1:
        condition: service_healthy
      node2:
        condition: service_healthy

networks:
  default:
    ipam:
      config:
        # The range leaves out the fixed addresses. The nodes trust only nginx's.
        - subnet: 172.29.87.0/24
          ip_range: 172.29.87.128/25

configs:
  first-start:
    content: |
      CREATE ROLE tapete LOGIN;
      CREATE DATABASE tapete OWNER tapete;

volumes:
  postgres:
  socket:
