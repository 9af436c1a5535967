name: Checks

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v7
        with:
          node-version: ${{ matrix.node }}
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Allow user namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Remove the runner's Docker engine, as the tests start one of their own
        run: |
          sudo apt-get purge -y docker-ce docker-ce-cli containerd.io
          if [ -e /sys/class/net/docker0 ]; then sudo ip link delete docker0; fi
      - run: sudo env "PATH=$PATH" CI=true bash .ci/run

  # It builds the project once for each npm, so it has a job of its own.
  git-install:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: pnpm/action-setup@v6
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - name: Allow user namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: sudo env "PATH=$PATH" npm start
      - run: sudo env "PATH=$PATH" AGENTROLOGY_TEST_NPM=10,11,12 pnpm run test:packages -t "git URL"

  # With this in it, .ci/run would pass its 30 minutes on two cores.
  techniques:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: pnpm/action-setup@v6
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - name: Allow user namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: sudo env "PATH=$PATH" npm start
      - run: sudo env "PATH=$PATH" pnpm run test:techniques
