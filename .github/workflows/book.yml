name: Test and publish

on:
  push:
  pull_request:
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with: { python-version-file: .python-version, cache: pip }
      - uses: actions/setup-node@v7
        with: { node-version: 26 }
      - run: make test
      - run: make test-site

  # The next two jobs report trouble, but publishing does not wait for them.
  other-systems:
    strategy:
      fail-fast: false
      matrix: { os: [windows-latest, macos-latest] }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with: { python-version-file: .python-version, cache: pip }
      - run: pip install -r requirements.txt
      - run: python -c "import matplotlib.font_manager"
      - run: pytest
      - run: pytest --nbval --nbval-current-env book

  newest-versions:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with: { python-version: "3.x" }
      - run: pip install -e ".[book,test]"
      - run: python -c "import matplotlib.font_manager"
      - run: pytest
      - run: pytest --nbval --nbval-current-env book

  publish:
    needs: test
    if: github.event_name == 'push' && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    concurrency: pages
    permissions: { contents: read, pages: write, id-token: write }
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with: { python-version-file: .python-version, cache: pip }
      - uses: actions/setup-node@v7
        with: { node-version: 26 }
      - id: pages
        uses: actions/configure-pages@v6
      - name: Install TeX
        run: >
          sudo apt-get update && sudo apt-get install -y --no-install-recommends texlive-xetex
          texlive-latex-extra texlive-fonts-recommended tex-gyre latexmk fonts-freefont-otf fonts-dejavu-core xindy
      - name: Build the site and the PDF
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
        run: |
          envsubst < .github/online.yml >> _config.yml
          make pdf book
          cp _build/latex/sudoku-proved.pdf _build/html/
      - uses: actions/upload-pages-artifact@v5
        with: { path: _build/html }
      - id: deploy
        uses: actions/deploy-pages@v5
