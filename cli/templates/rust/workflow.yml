name: test
on: [push, pull_request]

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: cargo clippy --all-targets -- -D warnings
      # This builds the ROM, proves its budgets and checks every replay.
      - run: cargo test
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: replay-reports
          path: vblank-report
