name: test
on: [push, pull_request]

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: cargo clippy --locked --all-targets -- -D warnings
      # This builds the ROM, proves its budgets and checks every replay.
      - run: cargo test --locked
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: replay-reports
          path: vblank-report
