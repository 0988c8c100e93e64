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

  # Publishes the game as a web page. To turn it on, in the repository's settings, choose "GitHub
  # Actions" as the source of Pages, and set the variable VBLANK_GIT to where you got Vblank's source.
  publish:
    needs: test
    if: >-
      github.event_name == 'push' && github.event.repository.has_pages
      && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    env:
      VBLANK_GIT: ${{ vars.VBLANK_GIT }}
    steps:
      - uses: actions/checkout@v7
      - id: pages
        uses: actions/configure-pages@v5
      - run: rustup target add wasm32-unknown-unknown
      - run: cargo install --locked --git "${VBLANK_GIT:?set it in the settings}" vblank
      - run: vblank export . --web "$RUNNER_TEMP/site" --url "$ADDRESS"
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site
      - id: deploy
        uses: actions/deploy-pages@v4
