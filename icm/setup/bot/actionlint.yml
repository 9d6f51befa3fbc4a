paths:
  .github/workflows/icm-triage.yml:
    ignore:
      # GitHub accepts `queue: max`, which actionlint does not know yet.
      - 'unexpected key "queue" for "concurrency" section'
      # Likewise `cache-mode: none`, which keeps the agent away from the Actions cache.
      - 'unexpected key "cache-mode" for "workflow" section'
