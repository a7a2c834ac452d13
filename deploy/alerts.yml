# Alerts for Prometheus. Name this file in `rule_files`, and scrape the nodes as the job `tapete`.
groups:
  - name: tapete
    rules:
      - alert: TapeteNodeDown
        expr: up{job="tapete"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      - alert: TapeteCannotCommit
        expr: tapete_ready == 0
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot commit moves. Its /readyz says why."

      - alert: TapeteRepeatedOutages
        expr: sum by (instance) (increase(tapete_outages_total[30m])) > 10
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps losing its database. Its log says why."

      - alert: TapeteServerErrors
        expr: |
          sum by (instance) (rate(tapete_request_seconds_count{route=~"/v1/.*",status=~"5.."}[5m]))
            / sum by (instance) (rate(tapete_request_seconds_count{route=~"/v1/.*"}[5m])) > 0.01
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Over 1% of requests to {{ $labels.instance }} get a 5xx."

      - alert: TapeteMovesSlow
        expr: |
          histogram_quantile(0.99, sum by (instance, le) (
            rate(tapete_request_seconds_bucket{route="/v1/matches/{match_id}/commands"}[5m])
          )) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Over 1% of commands to {{ $labels.instance }} take more than 250 ms."

      - alert: TapeteClocksLate
        expr: histogram_quantile(0.9, rate(tapete_clock_lag_seconds_bucket[5m])) > 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} times turns out over a second late."

      - alert: TapetePoolExhausted
        expr: rate(tapete_pool_wait_seconds_sum[5m]) > 0.5
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Work on {{ $labels.instance }} waits for connections: a slow database, or a small pool."

      - alert: TapeteJobFailing
        # A receiver that is down is its owner's business.
        expr: sum by (kind) (increase(tapete_job_failures_total{kind!~"deliver_.*"}[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The job {{ $labels.kind }} keeps failing. The console says why."

      - alert: TapeteJobBehind
        expr: sum by (kind) (increase(tapete_jobs_behind_total{kind!~"deliver_.*"}[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The job {{ $labels.kind }} stays behind."

      - alert: TapeteBackgroundWorkFailing
        expr: increase(tapete_background_failures_total[5m]) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.work }} keeps failing on {{ $labels.instance }}. See its log."

      - alert: TapeteMovesAwayFromHome
        expr: |
          sum(rate(tapete_moves_total{served="away"}[10m])) / sum(rate(tapete_moves_total[10m])) > 0.25
            and sum(rate(tapete_moves_total[10m])) > 10
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Over a quarter of moves are served away from home. Route by the match's id.
