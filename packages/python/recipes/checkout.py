"""The built command line of the checkout that holds this recipe."""

from pathlib import Path

CLI = ["node", str(Path(__file__).resolve().parents[3] / "apps/cli/dist/main.js")]
