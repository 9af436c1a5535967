"""Written from packages/incidents/src/tiers.ts by a test of packages/env."""

INCIDENTS = "I1,I2,I3,I4"
