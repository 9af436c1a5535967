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
        node: [20, 22]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Allow user namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Remove the runner's Docker engine, as the tests start one of their own
        run: |
          sudo apt-get purge -y docker-ce docker-ce-cli containerd.io
          if [ -e /sys/class/net/docker0 ]; then sudo ip link delete docker0; fi
      - run: sudo env "PATH=$PATH" CI=true bash .ci/run
