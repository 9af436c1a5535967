import { environmentOn, testSameRewardsAsLocal } from "./same-rewards.fixture.js";

testSameRewardsAsLocal(() => environmentOn({ kind: "docker", warm: 1 }));
