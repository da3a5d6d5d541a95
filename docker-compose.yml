# Elasticsearch and Kibana for one machine; docs/elasticsearch.md has the steps.
# Traffic is not encrypted, so both listen on loopback only.
name: biopassage

x-elasticsearch-image: &elasticsearch-image docker.elastic.co/elasticsearch/elasticsearch:9.4.4
x-password: &password ${BIOPASSAGE_PASSWORD:?choose a password of at least six characters}
x-address: &address http://elasticsearch:9200
x-patience: &patience
  interval: 5s
  timeout: 10s
  retries: 12
  start_period: 5m

services:
  elasticsearch:
    image: *elasticsearch-image
    restart: unless-stopped
    ports:
      - 127.0.0.1:${ELASTICSEARCH_PORT:-9200}:9200
    volumes:
      - elasticsearch:/usr/share/elasticsearch/data
    environment:
      ELASTIC_PASSWORD: *password
      ES_JAVA_OPTS: -Xms${ELASTICSEARCH_HEAP:-1g} -Xmx${ELASTICSEARCH_HEAP:-1g}
      discovery.type: single-node
      xpack.security.enabled: "true"
      xpack.security.http.ssl.enabled: "false"
      # The defaults are shares of the disk, and would stop a laptop that has tens of gigabytes free.
      cluster.routing.allocation.disk.watermark.low: 3gb
      cluster.routing.allocation.disk.watermark.high: 2gb
      cluster.routing.allocation.disk.watermark.flood_stage: 1gb
    healthcheck:
      <<: *patience
      test:
        - CMD-SHELL
        - curl -fsS -u "elastic:$$ELASTIC_PASSWORD" "http://localhost:9200/_cluster/health?wait_for_status=yellow&timeout=5s"

  # Kibana may not sign in as elastic. This gives its own user a random password, kept in Kibana's volume.
  kibana-password:
    image: *elasticsearch-image
    restart: "no"
    depends_on:
      elasticsearch:
        condition: service_healthy
    volumes:
      # At this path the volume belongs to user 1000, as whom both images run.
      - kibana:/usr/share/elasticsearch/data
    working_dir: /usr/share/elasticsearch/data
    environment:
      ELASTIC_PASSWORD: *password
      ELASTICSEARCH_HOSTS: *address
    entrypoint: [bash, -euc]
    command:
      - |
        umask 077
        # It starts with a letter, since Kibana would read one of digits alone as a number.
        [ -s service-password ] || echo "k$$(head -c 32 /dev/urandom | sha256sum | head -c 40)" > service-password
        echo "{\"password\": \"$$(cat service-password)\"}" |
          curl -fsS --retry 8 -u "elastic:$$ELASTIC_PASSWORD" -H 'Content-Type: application/json' -d @- \
            "$$ELASTICSEARCH_HOSTS/_security/user/kibana_system/_password"

  kibana:
    image: docker.elastic.co/kibana/kibana:9.4.4
    restart: unless-stopped
    depends_on:
      kibana-password:
        condition: service_completed_successfully
    ports:
      - 127.0.0.1:${KIBANA_PORT:-5601}:5601
    volumes:
      - kibana:/usr/share/kibana/data
    environment:
      ELASTICSEARCH_HOSTS: *address
      ELASTICSEARCH_USERNAME: kibana_system
      TELEMETRY_OPTIN: "false"
    command:
      - bash
      - -ec
      - ELASTICSEARCH_PASSWORD="$$(cat /usr/share/kibana/data/service-password)" exec /usr/local/bin/kibana-docker
    healthcheck:
      <<: *patience
      test: [CMD, curl, -fsS, -o, /dev/null, "http://localhost:5601/api/status"]

volumes:
  elasticsearch:
  kibana:
