"""Written from packages/incidents/src/tiers.ts by a test of packages/env."""

INCIDENT_STEPS = {"I1": 60, "I2": 60, "I3": 60, "I4": 100}
