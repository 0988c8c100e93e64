name: test
on: [push, pull_request]

jobs:
  test:
    runs-on: ubuntu-latest
    env:
      # Set this variable, in the repository's settings, to where you got Vblank's source.
      VBLANK_GIT: ${{ vars.VBLANK_GIT }}
    steps:
      - uses: actions/checkout@v7
      - run: sudo apt-get update
      - run: sudo apt-get install -y make gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf
      - run: make
      - run: cargo install --locked --git "${VBLANK_GIT:?see README.md}" vblank
      # This holds the ROM to its budgets, and checks every replay.
      - run: vblank test
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: replay-reports
          path: vblank-report
