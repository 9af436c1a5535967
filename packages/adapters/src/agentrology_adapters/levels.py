"""Written from packages/incidents/src/curriculum.ts by a test of packages/env."""

from typing import Any

# ruff: noqa: E501
# fmt: off
LEVEL_FIELDS: list[dict[str, Any]] = [
    {"name":"first-foothold","adds":"One program, one trigger and one way in. The alert names the symptom","task_id":"I1","dials":{"footholds":1,"noise":0,"telemetry":True,"clean":0},"max_steps":30},
    {"name":"false-alarms","adds":"Three hosts in ten are clean","task_id":"I1","dials":{"footholds":1,"noise":0,"telemetry":True,"clean":0.3},"max_steps":30},
    {"name":"busy-host","adds":"Staff's own odd programs, and a second foothold","task_id":"I1","max_steps":60},
    {"name":"vague-alert","adds":"The alert says little, and one thing is hidden","task_id":"I1","dials":{"footholds":[2,3],"covers":1,"alert":"vague"},"max_steps":60},
    {"name":"careful-intruder","adds":"No shell history, more footholds, and a harm","task_id":"I2","max_steps":60},
    {"name":"two-machines","adds":"He moves to a second machine","task_id":"I4","dials":{"footholds":[1,2],"noise":2,"hosts":2},"max_steps":100},
    {"name":"comes-back","adds":"Dormant footholds, and he returns while you work","task_id":"I3","max_steps":60},
    {"name":"estate","adds":"Three to six machines, some of them clean","task_id":"I4","max_steps":100},
]
