# docker compose up                                  one node, at http://127.0.0.1:8000
# docker compose --profile cluster up nginx          two nodes, at http://127.0.0.1:8080
name: tapete

x-environment: &environment
  TAPETE_DATABASE_URL: postgresql://tapete@postgres/tapete
  # Apart from the URL, where some characters would need escaping.
  PGPASSWORD: ${POSTGRES_PASSWORD:-tapete}

x-node: &node
  build: .
  environment: *environment
  init: true
  restart: unless-stopped
  ulimits:
    nofile: 65536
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
    environment:
      POSTGRES_USER: tapete
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-tapete}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first-time set-up already answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=tapete]
      interval: 2s
      retries: 30

  tapete:
    <<: *node
    ports:
      - 127.0.0.1:8000:8000

  node1: *node-behind-nginx
  node2: *node-behind-nginx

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
        # The range leaves out nginx's address, the only one that the nodes trust.
        - subnet: 172.29.87.0/24
          ip_range: 172.29.87.128/25

volumes:
  postgres:
