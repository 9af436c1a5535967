/**
 * Marks the files that give a test host's answers away, so that they can be kept out of training data, and so that a
 * model that can complete it is known to have seen them.
 */
export const CANARY = "agentrology-canary-5a5bc101-dad4-4358-ae95-3428aa90ac3f";
