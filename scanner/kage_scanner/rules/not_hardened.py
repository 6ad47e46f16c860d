"""An image with no manifest never went through the hardener, so there is nothing to prove."""

from ..findings import Rule, Severity

RULE = Rule(
    "not-hardened",
    Severity.ERROR,
    "The image was linked by Kage.",
    "Run `kage enable`, then build Kage-Debug or Kage-Release.",
)

FINDING = RULE.about("image", "the image has no Kage manifest, so none of the guarantees holds")
