spec_version: 1
name: agentrology
type: space
runtime: node
app: agentrology serve
port: 8000

validation:
  reward:
    # A step's shaped reward. The episode's score is always within 0 and 1.
    range: [-1, 10]
    floor_margin: 0.5
  resources:
    cpu: 1
    memory_mb: 1024
    disk_mb: 2048
    episode_timeout_s: 600
  capabilities:
    verifier:
      kind: reward_channel
    task_api: true
    declared_tools: [run_command]
  types:
    tags: [security, incident-response, terminal]
