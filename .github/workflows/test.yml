# The README's test command on each system. docs/installing.md says where it has really been run.
name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # Without a terminal, run.py cannot ask whether to use sudo.
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        env:
          QT_QPA_PLATFORM: offscreen
        run: |
          sudo apt-get update
          python -c "import runpy; print(*runpy.run_path('app/system_check.py')['missing_packages']())" |
            xargs -r sudo apt-get install --yes
      - run: python run.py test
