// For Agentrology's own packages. Any release may change it.
export { type FindingsScore, scoreFindings } from "./findings.js";
export { gradeOfWeight, healthAfter } from "./grade.js";
export { explainIncidentScore, type IncidentScoreInput, SCORE_FLOOR } from "./score.js";
export { FINGERPRINT_BYTES } from "./snapshot.js";
